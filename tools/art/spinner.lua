-- A looping wait sign for splash windows: an open book that turns its pages, in a ring of chasing dots.
local Canvas = require "canvas"
local color = require "color"
local shape = require "shape"

local SIZE, FRAMES, DOTS = 160, 24, 12
local BACKGROUND, PAPER, SHADED = "#232647", "#fffaf0", "#b9b4c8"

---@param turn number 0 lies on the right and 1 on the left.
---@return art.Shape
local function page(turn)
  local points, x, y = {}, 0, 0
  for i = 0, 8 do
    table.move({ x, y + 18 }, 1, 2, 2 * i + 1, points)
    table.move({ x, y - 17 }, 1, 2, 35 - 2 * i, points)
    local arch = (1 - 2 * turn) * (22 - i * 5.5)
    local dx, dy = shape.turn(3.5, 0, -180 * turn - arch + math.sin(turn * math.pi) * i * 8)
    x, y = x + dx, y + dy * 0.55
  end
  return shape.polygon(points):at(SIZE / 2, SIZE / 2)
end

---@return art.Canvas
local function frame(phase)
  local canvas = Canvas.new(SIZE, SIZE)
  canvas:fill(shape.box(0, 0, SIZE, SIZE), BACKGROUND)
  for dot = 1, DOTS do
    local glow = (1 - (phase - dot / DOTS) % 1) ^ 2
    local x, y = shape.turn(0, -58, 360 * dot / DOTS)
    canvas:fill(shape.ellipse(SIZE / 2 + x, SIZE / 2 + y, 3 + 3.5 * glow), color.mix("#4b5090", "#ffc940", glow))
  end
  canvas:fill(shape.box(SIZE / 2 - 32, SIZE / 2 - 14, 64, 37, 3), "#e5503f")
  canvas:fill(page(0), PAPER)
  canvas:fill(page(1), color.mix(PAPER, SHADED, 0.25))
  local turn = (1 - math.cos(phase * math.pi)) / 2
  local lifted = math.sin(turn * math.pi)
  canvas:fill(page(turn):grow(1), color.fade(BACKGROUND, 0.6 * lifted))
  canvas:fill(page(turn), color.mix(PAPER, SHADED, 0.25 * turn + 0.3 * lifted))
  return canvas
end

---@return art.Subject
return function()
  local frames = { indexed = true }
  for i = 1, FRAMES do
    frames[i] = frame((i - 1) / FRAMES)
  end
  return frames
end
