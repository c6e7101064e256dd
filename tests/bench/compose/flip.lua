-- A stage for flip.exe. stages.lua copies it beside the stage's cast and art.
local cast = require "cast"

local images = {}
for i = 0, cast.frames do images[i] = flip.load(i .. ".png") end
local width, height = images[0].width, images[0].height
local options = (cast.smooth or cast.scale ~= 1) and { smooth = cast.smooth, scale = cast.scale } or nil

return {
  size = { width, height },
  draw = function(t)
    local tick, draw = t.count - 1, flip.draw
    local step, frames, left, top = tick // 4, #images, cast.left, cast.top
    draw(images[0], 0, 0)
    for _, actor in ipairs(cast) do
      if actor.spin ~= 0 then options.rotate = actor.degrees + actor.spin * tick end
      draw(images[1 + (actor.phase + step) % frames], (actor.x + actor.dx * tick) % width - left,
        (actor.y + actor.dy * tick) % height - top, options)
    end
  end,
}
