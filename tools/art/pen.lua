-- Draws the parts of a cartoon character: outlined, and shaded on the side away from the light.
local color = require "color"
local shape = require "shape"

---@class art.Style
---@field ink art.Color Outlines.
---@field shade art.Color Laid over the unlit side, so partly transparent.
---@field line number The width of an outline.
---@field tint? art.Color Laid over every part.

---@class art.Pen
---@field canvas art.Canvas
---@field style art.Style
---@field place fun(area: art.Shape): art.Shape From the pen's coordinates to the canvas's.
local Pen = {}
Pen.__index = Pen

---@param canvas art.Canvas
---@param style art.Style
---@return art.Pen
function Pen.new(canvas, style)
  return setmetatable({ canvas = canvas, style = style, place = function(area) return area end }, Pen)
end

---A pen for a jointed part, placed within this one as by `Shape:at`.
---@return art.Pen
function Pen:at(x, y, degrees, scale_x, scale_y)
  local function place(area) return self.place(area:at(x, y, degrees, scale_x, scale_y)) end
  return setmetatable({ canvas = self.canvas, style = self.style, place = place }, Pen)
end

---Paints with no outline, shading or tint.
---@param area art.Shape
---@param paint art.Paint
---@param blur? number
function Pen:fill(area, paint, blur)
  self.canvas:fill(self.place(area), paint, blur)
end

---@param points number[]
function Pen:stroke(points, radius, last_radius)
  self:fill(shape.curve(points, radius, last_radius), self.style.ink)
end

---@param area art.Shape
---@param base art.Color
---@param depth? number How far the shade reaches in. Default: 4.
function Pen:part(area, base, depth)
  depth = depth or 4
  local style, placed = self.style, self.place(area)
  if style.tint then
    local tint = color.parse(style.tint)
    base = color.mix(base, { tint[1], tint[2], tint[3], 1 }, tint[4])
  end
  self.canvas:fill(placed:grow(style.line), style.ink)
  self.canvas:fill(placed, base)
  if depth > 0 then self.canvas:fill(placed - placed:at(depth, -0.7 * depth), style.shade) end
end

return Pen
