-- The same stage for LÖVE, from one atlas so that its draws are batched. Prints the median time from picture to
-- picture, and saves the picture whose number is the argument.
local cast = require "cast"

local backdrop, atlas, quads, saved, half_width, half_height
local tick, times = 0, {}

function love.load(arguments)
  saved = tonumber(arguments[1])
  local pixels = love.image.newImageData "0.png"
  love.window.setMode(pixels:getWidth(), pixels:getHeight(), { vsync = 0 })
  backdrop = love.graphics.newImage(pixels)
  local width, height = love.image.newImageData("1.png"):getDimensions()
  local sheet = love.image.newImageData((width + 2) * cast.frames, height + 2)
  quads, half_width, half_height = {}, width / 2, height / 2
  for i = 1, cast.frames do
    local x = (i - 1) * (width + 2) + 1
    sheet:paste(love.image.newImageData(i .. ".png"), x, 1, 0, 0, width, height)
    quads[i] = love.graphics.newQuad(x, 1, width, height, sheet:getDimensions())
  end
  atlas = love.graphics.newImage(sheet)
  atlas:setFilter(cast.smooth and "linear" or "nearest")
  backdrop:setFilter "nearest"
end

function love.draw()
  local width, height = backdrop:getDimensions()
  local step, scale = math.floor(tick / 4), cast.scale
  local x, y = half_width * scale - cast.left, half_height * scale - cast.top
  love.graphics.setBlendMode "replace"
  love.graphics.draw(backdrop)
  love.graphics.setBlendMode "alpha"
  for _, actor in ipairs(cast) do
    love.graphics.draw(atlas, quads[1 + (actor.phase + step) % cast.frames], (actor.x + actor.dx * tick) % width + x,
      (actor.y + actor.dy * tick) % height + y, math.rad(actor.degrees + actor.spin * tick), scale, scale,
      half_width, half_height)
  end
  tick = tick + 1
  if tick == saved then
    love.graphics.captureScreenshot(function(picture)
      local file = assert(io.open("love.raw", "wb"))
      file:write(picture:getString())
      file:close()
    end)
  end
end

-- LÖVE's own loop sleeps for a millisecond after each picture; this one does not.
function love.run()
  love.load(love.arg.parseGameArguments(arg))
  local deadline = love.timer.getTime() + 1.5
  return function()
    local start = love.timer.getTime()
    love.event.pump()
    love.draw()
    love.graphics.present()
    if tick > saved then times[#times + 1] = love.timer.getTime() - start end
    if #times < 7 or start < deadline then return end
    table.sort(times)
    print(times[math.ceil(#times / 2)] * 1000)
    return 0
  end
end
