-- The program's icon: a fan of pages with a play sign, drawn afresh at each size.
local Canvas = require "canvas"
local shape = require "shape"

local INK = "#2b2d52"
local PAGES = { { "#35a79c", -32 }, { "#fbbf3b", -16 }, { "#fffaf0", 0 } }

---@return art.Canvas
local function icon(size)
  local canvas, unit = Canvas.new(size, size), size / 16
  local line = math.max(1, size // 26)
  for _, page in ipairs(PAGES) do
    local paper = shape.box(0, -11, 8, 11, 1.1):at(7 * unit, 15 * unit, page[2], unit)
    canvas:fill(paper:grow(line), INK)
    canvas:fill(paper, page[1])
  end
  canvas:fill(shape.polygon({ 9.6, 7.3, 13.1, 9.5, 9.6, 11.7 }):grow(0.6):at(0, 0, 0, unit), "#e5503f")
  return canvas
end

---@return art.Subject
return function()
  return { icon(16), icon(32), icon(48), icon(256) }
end
