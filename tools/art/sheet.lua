-- Lays animations out as a sheet, a row for each tag, and describes it in Aseprite's JSON.
local Canvas = require "canvas"

---@class art.Tag
---@field name string
---@field durations integer[] One for each frame.
---@field draw fun(canvas: art.Canvas, left: integer, top: integer, frame: integer, phase: number)

local FRAME = [[
    "%s %d": {
      "frame": { "x": %d, "y": %d, "w": SIZE, "h": SIZE },
      "rotated": false,
      "trimmed": false,
      "spriteSourceSize": { "x": 0, "y": 0, "w": SIZE, "h": SIZE },
      "sourceSize": { "w": SIZE, "h": SIZE },
      "duration": %d
    }]]

local TAG = [[      { "name": "%s", "from": %d, "to": %d, "direction": "forward" }]]

local SHEET = [[
{
  "frames": {
%s
  },
  "meta": {
    "image": "%s.png",
    "format": "RGBA8888",
    "size": { "w": %d, "h": %d },
    "scale": "1",
    "frameTags": [
%s
    ]
  }
}
]]

---@param name string Of the files, without an extension.
---@param size integer The side of a frame.
---@param tags art.Tag[]
---@return art.Subject
return function(name, size, tags)
  local columns, frames, ranges = 0, {}, {}
  for _, tag in ipairs(tags) do
    columns = math.max(columns, #tag.durations)
  end
  local canvas = Canvas.new(columns * size, #tags * size)
  for row, tag in ipairs(tags) do
    ranges[row] = TAG:format(tag.name, #frames, #frames + #tag.durations - 1)
    for frame, duration in ipairs(tag.durations) do
      local left, top = (frame - 1) * size, (row - 1) * size
      tag.draw(canvas, left, top, frame, (frame - 1) / #tag.durations)
      frames[#frames + 1] = FRAME:gsub("SIZE", size):format(name, #frames, left, top, duration)
    end
  end
  local json = SHEET:format(table.concat(frames, ",\n"), name, canvas.width, canvas.height, table.concat(ranges, ",\n"))
  return { canvas, json = json }
end
