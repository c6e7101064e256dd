-- A picture to paint shapes on, held as premultiplied channels from 0 to 1.
local color = require "color"

---@class art.Canvas
---@field width integer
---@field height integer
---@field crisp? boolean No anti-aliasing, for pixel art.
---@field channels number[] Red, green, blue and alpha for each pixel, row by row.
local Canvas = {}
Canvas.__index = Canvas

---@return art.Canvas
function Canvas.new(width, height)
  local channels = {}
  for i = 1, width * height * 4 do
    channels[i] = 0
  end
  return setmetatable({ width = width, height = height, channels = channels }, Canvas)
end

---@return art.Canvas
function Canvas:copy()
  local channels = table.move(self.channels, 1, #self.channels, 1, {})
  return setmetatable({ width = self.width, height = self.height, channels = channels }, Canvas)
end

---@param area art.Shape
---@param paint art.Paint
---@param blur? number The width of the edge. Default: one pixel, which anti-aliases it.
function Canvas:fill(area, paint, blur)
  blur = blur or 1
  local channels, distance, bounds = self.channels, area.distance, area:grow(blur / 2)
  local flat = type(paint) ~= "function" and color.parse(paint)
  for y = math.max(math.floor(bounds.top), 0), math.min(math.floor(bounds.bottom), self.height - 1) do
    for x = math.max(math.floor(bounds.left), 0), math.min(math.floor(bounds.right), self.width - 1) do
      local cover = 0.5 - distance(x + 0.5, y + 0.5) / blur
      if self.crisp then cover = cover >= 0.5 and 1 or 0 end
      if cover > 0 then
        local c, at = flat or paint(x, y), (y * self.width + x) * 4
        local alpha = c[4] * (cover >= 1 and 1 or blur > 1 and cover * cover * (3 - 2 * cover) or cover)
        for i = 1, 4 do
          channels[at + i] = channels[at + i] * (1 - alpha) + (i < 4 and c[i] or 1) * alpha
        end
      end
    end
  end
end

---@return string rgba Bytes with straight alpha.
function Canvas:bytes()
  local c, pixels = self.channels, {}
  for i = 1, #c, 4 do
    local alpha = (c[i + 3] * 255 + 0.5) // 1
    local scale = alpha > 0 and 255 / c[i + 3] or 0
    local red, green, blue = c[i] * scale + 0.5, c[i + 1] * scale + 0.5, c[i + 2] * scale + 0.5
    pixels[#pixels + 1] = string.char(red // 1, green // 1, blue // 1, alpha)
  end
  return table.concat(pixels)
end

return Canvas
