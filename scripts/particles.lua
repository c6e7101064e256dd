-- Fireworks from one soft white dot, tinted and faded. Click to set off another.
local spark = flip.load("spark.png")

local WIDTH, HEIGHT = 960, 540
local COLORS = { "#ffc940", "#ff6b81", "#5fd4ff", "#8dff9e", "#c792ff" }
local SPARKS, LIFE, PAUSE = 70, 2200, 600 -- sparks in a burst; how long it lasts; the time between bursts

local function burst(state, x, y)
  local sparks, size = {}, 100 + 60 * math.random()
  for i = 1, SPARKS do
    -- Points spread over a sphere, seen from the side.
    local angle, reach = i * 2.4, size * math.sqrt(1 - (i / SPARKS) ^ 2) * (0.9 + 0.1 * math.random())
    sparks[i] = { x = reach * math.cos(angle), y = reach * math.sin(angle) }
  end
  state.color = state.color % #COLORS + 1
  table.insert(state.bursts, { x = x, y = y, age = 0, color = COLORS[state.color], sparks = sparks })
end

---Draws a burst as it was at `age`: the air slows the sparks, and gravity pulls them down.
local function draw_burst(b, age, scale, opacity, tint)
  local spread, fall = 1 - math.exp(-age / 380), (age / 320) ^ 2
  local x, y = b.x - spark.width * scale / 2, b.y - spark.height * scale / 2 + fall
  local options = { scale = scale, opacity = opacity, tint = tint, smooth = true }
  for _, s in ipairs(b.sparks) do
    flip.draw(spark, x + s.x * spread, y + s.y * spread, options)
  end
end

---@type flip.Script
return {
  title = "Fireworks",
  size = { WIDTH, HEIGHT },
  frames = "slides/3.png",
  interval = 1000 / 60,
  state = { bursts = {}, color = 0, due = 0 },

  update = function(t, state)
    for i = #state.bursts, 1, -1 do
      local b = state.bursts[i]
      b.age = b.age + t.dt
      if b.age >= LIFE then table.remove(state.bursts, i) end
    end
    if t.time >= state.due then
      burst(state, math.random(120, WIDTH - 120), math.random(110, 220))
      state.due = t.time + PAUSE
    end
  end,

  draw = function(_, state)
    for _, b in ipairs(state.bursts) do
      local glow = 1 - (b.age / LIFE) ^ 2
      for trail = 7, 0, -1 do
        draw_burst(b, b.age * (1 - trail * 0.07), 0.55 - trail * 0.05, glow * (1 - trail * 0.1), b.color)
      end
      draw_burst(b, b.age, 0.25, glow, "#ffffff") -- the hot core
    end
  end,

  event = function(e, state)
    if e.type == "mouse_down" then burst(state, e.x, e.y) end
  end,
}
