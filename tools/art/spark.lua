-- A soft white particle, for scripts to tint.
local Canvas = require "canvas"
local ellipse = require("shape").ellipse

---@return art.Subject
return function()
  local canvas = Canvas.new(32, 32)
  canvas:fill(ellipse(16, 16, 7), "#ffffff70", 18)
  canvas:fill(ellipse(16, 16, 4), "#ffffff", 5)
  return { canvas }
end
