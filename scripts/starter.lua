-- Change anything here, or an image, and save: the window follows at once. F5 starts afresh.
local meadow = flip.load("meadow.png")
local hero = flip.load("hero.json") -- a sheet, with the tags "idle" and "walk"

local SCALE = 4 -- screen pixels to a pixel of the art
local GROUND = 92 -- in pixels of the art
local SPEED = 0.03 -- pixels of the art per millisecond

---@type flip.Script
return {
  size = { meadow.width * SCALE, meadow.height * SCALE },
  text = "Edit the script and save. Click to stop or go.",

  -- What is kept here survives a save.
  state = { x = 40, facing = 1, walking = true },

  update = function(t, state)
    if state.walking then state.x = state.x + state.facing * SPEED * t.dt end
    if state.x <= 0 then state.facing = 1 end
    if state.x >= meadow.width - hero.width then state.facing = -1 end
  end,

  draw = function(_, state)
    local action = hero:tag(state.walking and "walk" or "idle")
    flip.draw(meadow, 0, 0, { scale = SCALE })
    flip.draw(action, state.x * SCALE, (GROUND - hero.height) * SCALE, { scale = SCALE, flip_x = state.facing < 0 })
  end,

  event = function(e, state)
    if e.type == "mouse_down" then state.walking = not state.walking end
  end,
}
