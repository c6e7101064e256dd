-- Colours and gradients.
local color = {}

---@alias art.Color string|number[] "#rrggbb", "#rrggbbaa", or red, green, blue and alpha from 0 to 1.
---@alias art.Paint art.Color|fun(x: number, y: number): number[]

---@param value art.Color
---@return number[]
function color.parse(value)
  if type(value) == "table" then return value end
  local channels = { 0, 0, 0, 1 }
  for i = 1, #value // 2 do
    channels[i] = tonumber(value:sub(2 * i, 2 * i + 1), 16) / 255
  end
  return channels
end

---@param from art.Color
---@param to art.Color
---@param share number 0 gives `from` and 1 gives `to`.
---@return number[]
function color.mix(from, to, share)
  local a, b, mixed = color.parse(from), color.parse(to), {}
  for i = 1, 4 do
    mixed[i] = a[i] + (b[i] - a[i]) * share
  end
  return mixed
end

---@param value art.Color
---@return number[]
function color.fade(value, opacity)
  local c = color.parse(value)
  return { c[1], c[2], c[3], c[4] * opacity }
end

---A gradient down the picture. Rows of one colour are what keeps the files small.
---@param stops art.Color[] Evenly spaced.
---@return art.Paint
function color.gradient(top, bottom, stops)
  local rows = {}
  return function(_, y)
    if not rows[y] then
      local position = math.min(math.max((y - top) / (bottom - top), 0), 1) * (#stops - 1)
      local stop = math.min(math.floor(position), #stops - 2)
      rows[y] = color.mix(stops[stop + 1], stops[stop + 2], position - stop)
    end
    return rows[y]
  end
end

return color
