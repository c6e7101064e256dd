-- A knight from an Aseprite sheet. The arrow keys, or A and D, walk him about.
local meadow = flip.load("meadow.png")
local hero = flip.load("hero.json")

local SCALE, GROUND = 4, 92 -- the art's pixels are drawn four times as large
local SPEED = 0.032 -- art pixels per millisecond

---@return integer direction -1 for left, 1 for right, else 0
local function steering()
  local left = flip.key_down("left") or flip.key_down("a")
  local right = flip.key_down("right") or flip.key_down("d")
  return (right and 1 or 0) - (left and 1 or 0)
end

---@type flip.Script
return {
  title = "Hero",
  size = { meadow.width * SCALE, meadow.height * SCALE },
  text = "Walk with the arrow keys",
  state = { x = 80, facing = 1, action = "idle", since = 0 },

  update = function(t, state)
    local direction = steering()
    local action = direction == 0 and "idle" or "walk"
    if action ~= state.action then state.action, state.since = action, t.time end
    if direction ~= 0 then state.facing = direction end
    state.x = math.max(0, math.min(state.x + direction * SPEED * t.dt, meadow.width - hero.width))
  end,

  draw = function(t, state)
    flip.draw(meadow, 0, 0, { scale = SCALE })
    flip.draw(hero:tag(state.action), math.floor(state.x * SCALE), (GROUND - hero.height) * SCALE, {
      time = t.time - state.since, -- each action starts at its first frame
      scale = SCALE,
      flip_x = state.facing < 0,
    })
  end,
}
