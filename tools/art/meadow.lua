-- The pixel-art backdrop for the knight. The ground is at y = 92.
local Canvas = require "canvas"
local scenery = require "scenery"
local shape = require "shape"

local box, ellipse = shape.box, shape.ellipse

local WIDTH, HEIGHT, GROUND = 192, 108, 92

---@param canvas art.Canvas
local function sky(canvas)
  for i, paint in ipairs { "#5aa0e6", "#70b4ee", "#8cc8f2", "#addcf2", "#d2eeee" } do
    local top = (i - 1) * 14
    canvas:fill(box(0, top, WIDTH, HEIGHT), paint)
    for x = 0, WIDTH, 2 do
      canvas:fill(box(x, top - 1, 1, 1) + box(x + 1, top - 2, 1, 1), paint)
    end
  end
  for _, cloud in ipairs { { 62, 32, 0.3 }, { 116, 22, -0.2 }, { 182, 36, 0.24 } } do
    scenery.cloud(canvas, cloud[1], cloud[2] + 2, cloud[3], { "#d6e8f8", "#d6e8f8" })
    scenery.cloud(canvas, cloud[1] + 1, cloud[2], cloud[3], { "#ffffff", "#ffffff" })
  end
end

---@param canvas art.Canvas
local function castle(canvas, x, y)
  canvas:fill(box(x - 11, y - 9, 22, 14), "#c5c6de")
  for left = x - 11, x + 10, 2 do
    canvas:fill(box(left, y - 10, 1, 1), "#c5c6de")
  end
  for _, tower in ipairs { { x - 12, y - 13 }, { x, y - 20 }, { x + 12, y - 14 } } do
    local middle, top = tower[1], tower[2]
    canvas:fill(box(middle - 3, top, 7, y + 5 - top), "#eceaf4")
    canvas:fill(box(middle - 3, top, 2, y + 5 - top), "#aeb0d2")
    canvas:fill(shape.polygon { middle - 4.5, top, middle + 0.5, top - 9, middle + 5.5, top }, "#d8707a")
    canvas:fill(box(middle, top + 3, 1, 3), "#68709f")
  end
  canvas:fill(box(x, y - 33, 1, 5), "#68709f")
  canvas:fill(box(x + 1, y - 33, 3, 2), "#ffd257")
  canvas:fill(box(x - 1, y - 4, 4, 8, 1.9), "#68709f")
end

---A clump of leaves, lit from the upper right.
---@param canvas art.Canvas
local function foliage(canvas, x, y, width, height)
  for layer, paint in ipairs { "#2c6e54", "#3f9450", "#68b850", "#9ad65e" } do
    local spread = 1.15 - layer * 0.17
    for _ = 1, width * 2 do
      local u, v = shape.turn(math.sqrt(math.random()) * spread, 0, math.random(360))
      local leaves = ellipse(x + (u + layer * 0.07) * width, y + (v - layer * 0.13) * height, 5.4 - layer)
      canvas:fill(leaves, paint)
    end
  end
end

---@param canvas art.Canvas
local function ground(canvas)
  canvas:fill(box(0, GROUND, WIDTH, HEIGHT), "#8f5b42")
  for _ = 1, 46 do
    local x, y, width = math.random(0, WIDTH), math.random(GROUND + 8, HEIGHT), math.random(2, 4)
    canvas:fill(box(x, y + 1, width, 1), "#6b4038")
    canvas:fill(box(x, y, width, 1), "#b57d54")
  end
  for x = 0, WIDTH, 2 do
    local depth = math.random(4, 6)
    canvas:fill(box(x, GROUND, 2, depth + 2), "#6b4038")
    canvas:fill(box(x, GROUND, 2, depth), "#4fa34e")
    canvas:fill(box(x, GROUND - 1, 2, math.random(3, 4)) + box(x, GROUND - math.random(3), 1, 3), "#9ad65e")
  end
  for i, x in ipairs { 9, 44, 52, 79, 118, 127, 158, 184 } do
    local y = GROUND - 4 - i % 2
    canvas:fill(box(x, y, 1, 4), "#2c6e54")
    canvas:fill(box(x - 1, y, 3, 1) + box(x, y - 1, 1, 3), i % 3 == 0 and "#ff9db0" or "#ffffff")
    canvas:fill(box(x, y, 1, 1), "#ffd257")
  end
end

---@return art.Subject
return function()
  math.randomseed(3)
  local canvas = Canvas.new(WIDTH, HEIGHT)
  canvas.crisp = true
  sky(canvas)
  for _, peak in ipairs { { 30, 46, 32 }, { 106, 40, 28 }, { 70, 44, 38 } } do
    scenery.mountain(canvas, peak[1], 78, peak[2], peak[3], { "#a3bce4", "#5668b430", "#f4f8ff" })
  end
  castle(canvas, 148, 58)
  canvas:fill(shape.land(0, WIDTH, HEIGHT, function(x) return 75 - 16 * math.exp(-((x - 150) / 42) ^ 2) end), "#94cfa4")
  local hills = scenery.hills(81, 2, 17)
  scenery.forest(canvas, 40, 72, hills, 12, "#58a688")
  scenery.forest(canvas, 160, WIDTH, hills, 14, "#58a688")
  canvas:fill(shape.land(0, WIDTH, HEIGHT, hills), "#72bc78")

  local trunk = shape.line({ 22, 94, 23, 76, 21, 56 }, 4, 2) + shape.line({ 23, 73, 32, 61 }, 1.5)
  canvas:fill(trunk, "#6b4038")
  canvas:fill(trunk * trunk:at(3, 0), "#8f5b42")
  foliage(canvas, 21, 53, 17, 12)
  foliage(canvas, 172, 91, 9, 3)
  ground(canvas)
  return { canvas }
end
