-- A kitten that strolls along the bottom of the screen. Pick her up with the mouse; close her from the tray icon.
local pet = flip.load("pet.json")

local SPEED, GRAVITY = 0.055, 0.003 -- pixels per millisecond, and per millisecond squared

---Begins "idle" or "walk", which last a few seconds, or "held" or "fall".
local function begin(state, action)
  state.action, state.left, state.fall_speed = action, math.random(2000, 6000), 0
end

---@type flip.Script
return {
  title = "Pet",
  size = { pet.width, pet.height },
  window = { transparent = true, topmost = true, draggable = true },
  state = { action = "fall", facing = 1, left = 0, fall_speed = 0 },
  interval = function(_, state) return state.action == "fall" and 1000 / 60 or 100 end,

  update = function(t, state)
    if state.action == "held" then return end -- the engine is dragging the window
    local x, y = flip.window.position()
    local width, height = flip.window.size()
    local left, top, area_width, area_height = flip.window.work_area()
    local right, floor = left + area_width - width, top + area_height - height

    if state.action == "fall" then
      state.fall_speed = state.fall_speed + GRAVITY * t.dt
      y = math.min(y + state.fall_speed * t.dt, floor)
      if y == floor then begin(state, "idle") end
    else
      if x <= left then state.facing = 1 elseif x >= right then state.facing = -1 end
      if state.action == "walk" then x = x + state.facing * math.floor(SPEED * t.dt) end
      y, state.left = floor, state.left - t.dt
      if state.left <= 0 then begin(state, state.action == "idle" and "walk" or "idle") end
    end
    flip.window.move(math.max(left, math.min(x, right)), math.floor(y))
  end,

  draw = function(_, state)
    flip.draw(pet:tag(state.action == "fall" and "held" or state.action), 0, 0, { flip_x = state.facing < 0 })
  end,

  event = function(e, state)
    if e.button ~= "left" then return end
    if e.type == "mouse_down" then begin(state, "held") end
    if e.type == "mouse_up" then begin(state, "fall") end
  end,
}
