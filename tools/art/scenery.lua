-- The pieces that landscapes are built from. Random ones follow `math.randomseed`.
local color = require "color"
local shape = require "shape"

local box, ellipse, polygon = shape.box, shape.ellipse, shape.polygon

local scenery = {}

---@return number
function scenery.between(low, high)
  return low + (high - low) * math.random()
end
local between = scenery.between

---A full-width gradient.
---@param canvas art.Canvas
---@param stops art.Color[]
function scenery.band(canvas, top, bottom, stops)
  canvas:fill(box(0, top, canvas.width, bottom - top), color.gradient(top, bottom, stops))
end

---The sun or the moon, in rings of light.
---@param canvas art.Canvas
---@param light art.Color
function scenery.sun(canvas, x, y, radius, light)
  for _, ring in ipairs { 2.5, 1.85, 1.35 } do
    canvas:fill(ellipse(x, y, radius * ring), color.fade(light, 0.2 / ring))
  end
  canvas:fill(ellipse(x, y, radius), light)
end

---Turns a sun into a moon.
---@param canvas art.Canvas
function scenery.craters(canvas, x, y, radius)
  local craters = ellipse(-0.35, -0.3, 0.24) + ellipse(0.35, 0.25, 0.3) + ellipse(-0.3, 0.45, 0.13)
  canvas:fill((craters + ellipse(0.25, -0.55, 0.11)):at(x, y, 0, radius), "#8f8cb038")
end

---@param canvas art.Canvas
function scenery.stars(canvas, count, bottom)
  for _ = 1, count do
    local x, y = between(0, canvas.width), between(0, bottom)
    canvas:fill(ellipse(x, y, 0.6 + math.random() ^ 4), color.fade("#fff8e0", 1 - 0.7 * y / bottom))
  end
end

---A cloud with a flat base at `y`.
---@param canvas art.Canvas
---@param stops art.Color[] From top to base.
function scenery.cloud(canvas, x, y, scale, stops)
  local puffs = box(-66, -13, 138, 13, 6.5) + ellipse(-36, -13, 17) + ellipse(-8, -22, 24) + ellipse(22, -16, 19)
    + ellipse(45, -9, 13)
  local size = math.abs(scale)
  canvas:fill((puffs * box(-70, -50, 150, 50)):at(x, y, 0, scale, size), color.gradient(y - 34 * size, y, stops))
end

---A peak lit from the right, with a snow cap if `paints` has a third entry.
---@param canvas art.Canvas
---@param paints art.Paint[] Rock, shade and snow.
function scenery.mountain(canvas, x, base, width, height, paints)
  local function path(points)
    for i = 1, #points, 2 do
      points[i], points[i + 1] = x + points[i] * width, base - points[i + 1] * height
    end
    return polygon(points)
  end
  local left, right = between(0.5, 0.7), between(0.45, 0.65)
  local rock = path { -1, 0, left - 1.02, left, left - 0.93, left + 0.02, -0.04, 0.97, 0, 1, 0.09, 0.93,
    0.9 - right, right, 1.02 - right, right - 0.03, 1, 0 }
  canvas:fill(rock, paints[1])
  if paints[3] then
    canvas:fill(rock * path { -0.5, 1.1, -0.4, 0.62, -0.2, 0.73, -0.17, 0.62, -0.05, 0.72, 0.05, 0.6, 0.11, 0.73,
      0.22, 0.64, 0.22, 0.73, 0.5, 0.6, 0.5, 1.1 }, paints[3])
  end
  canvas:fill(rock * path { 0, 1.01, -0.05, 0.78, 0.03, 0.64, -0.1, 0.44, 0.02, 0.27, -0.08, 0, -1.1, 0, -1.1, 1 },
    paints[2])
end

---A rolling skyline about `level`.
---@return fun(x: number): number
function scenery.hills(level, height, length)
  local a, b = between(0, 7), between(0, 7)
  return function(x) return level + height * (math.sin(x / length + a) + 0.4 * math.sin(2.3 * x / length + b)) end
end

---A fir standing on `x, y`.
---@return art.Shape
function scenery.fir(x, y, height)
  local half = { 0.14, -0.68, 0.08, -0.69, 0.21, -0.4, 0.13, -0.41, 0.28, -0.1, 0.035, -0.12, 0.035, 0.1 }
  local points = { 0, -1 }
  table.move(half, 1, #half, 3, points)
  for i = #half - 1, 1, -2 do
    table.move({ -half[i], half[i + 1] }, 1, 2, #points + 1, points)
  end
  return polygon(points):at(x, y, 0, height)
end

---Firs along a skyline.
---@param canvas art.Canvas
---@param skyline fun(x: number): number
---@param paint art.Paint
function scenery.forest(canvas, left, right, skyline, height, paint)
  while left < right do
    canvas:fill(scenery.fir(left, skyline(left) + height * 0.2, height * between(0.65, 1.15)), paint)
    left = left + height * between(0.22, 0.55)
  end
end

---Glints on water, longer towards the viewer, within `spread` of `x`.
---@param canvas art.Canvas
---@param paint art.Paint
function scenery.glints(canvas, x, spread, top, bottom, paint)
  for y = top, bottom, 4 do
    local near = 0.5 + (y - top) / (bottom - top)
    local length = between(14, 46) * near
    canvas:fill(box(x + between(-spread, spread) * near - length / 2, y, length, 2, 1), paint)
  end
end

---@param canvas art.Canvas
---@param paint art.Paint
function scenery.bird(canvas, x, y, scale, paint)
  local wing = shape.curve({ 0, 0, 3, -4, 8, -3 }, 0.9, 0.4)
  canvas:fill((wing + wing:at(0, 0, 0, -1, 1)):at(x, y, between(-14, 14), scale), paint)
end

return scenery
