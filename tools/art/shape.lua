-- Shapes as signed distances, which makes outlines, shading and soft edges one subtraction each.
local shape = {}

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

---@alias art.Distance fun(x: number, y: number): number Pixels to the edge, negative inside.

---@class art.Shape
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field distance art.Distance
local Shape = {}
Shape.__index = Shape

---@param distance art.Distance
---@return art.Shape
local function new(left, top, right, bottom, distance)
  return setmetatable({ left = left, top = top, right = right, bottom = bottom, distance = distance }, Shape)
end

---Turns a point clockwise about the origin.
---@return number x, number y
function shape.turn(x, y, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cos - y * sin, x * sin + y * cos
end

---@param ry? number Default: a circle.
---@return art.Shape
function shape.ellipse(cx, cy, rx, ry)
  ry = ry or rx
  return new(cx - rx, cy - ry, cx + rx, cy + ry, function(x, y)
    local u, v = (x - cx) / rx, (y - cy) / ry
    local reach, slope = sqrt(u * u + v * v), sqrt((u / rx) ^ 2 + (v / ry) ^ 2)
    return slope > 0 and reach * (reach - 1) / slope or -min(rx, ry)
  end)
end

---@param radius? number Of the corners.
---@return art.Shape
function shape.box(left, top, width, height, radius)
  radius = radius or 0
  local cx, cy = left + width / 2, top + height / 2
  return new(left, top, left + width, top + height, function(x, y)
    local u, v = abs(x - cx) - width / 2 + radius, abs(y - cy) - height / 2 + radius
    return (u > 0 and v > 0 and sqrt(u * u + v * v) or max(u, v)) - radius
  end)
end

---Distance from a point to a segment, and how far along it (0 to 1) the nearest point lies.
local function to_segment(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-9)
  along = along < 0 and 0 or along > 1 and 1 or along
  return sqrt((x - ax - dx * along) ^ 2 + (y - ay - dy * along) ^ 2), along
end

---@param points number[] x, y, x, y...
---@param distance art.Distance
local function around(points, margin, distance)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for i = 1, #points, 2 do
    left, right = min(left, points[i]), max(right, points[i])
    top, bottom = min(top, points[i + 1]), max(bottom, points[i + 1])
  end
  return new(left - margin, top - margin, right + margin, bottom + margin, distance)
end

---A stroke with round ends.
---@param points number[] x, y, x, y...
---@param last_radius? number The stroke tapers to this.
---@return art.Shape
function shape.line(points, radius, last_radius)
  local taper = ((last_radius or radius) - radius) / (#points / 2 - 1)
  return around(points, max(radius, last_radius or 0), function(x, y)
    local nearest = math.huge
    for i = 1, #points - 2, 2 do
      local away, along = to_segment(x, y, points[i], points[i + 1], points[i + 2], points[i + 3])
      nearest = min(nearest, away - radius - taper * (i // 2 + along))
    end
    return nearest
  end)
end

---@param points number[] x, y, x, y...
---@return art.Shape
function shape.polygon(points)
  return around(points, 0, function(x, y)
    local nearest, sign = math.huge, 1
    local ax, ay = points[#points - 1], points[#points]
    for i = 1, #points, 2 do
      local bx, by = points[i], points[i + 1]
      nearest = min(nearest, (to_segment(x, y, ax, ay, bx, by)))
      if (ay > y) ~= (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) then sign = -sign end
      ax, ay = bx, by
    end
    return nearest * sign
  end)
end

---Rounds a path by cutting its corners. A point given twice stays a corner.
---@param points number[]
---@param closed? boolean
---@return number[]
function shape.smooth(points, closed)
  for _ = 1, 3 do
    local count, cut = #points, closed and {} or { points[1], points[2] }
    for i = 1, closed and count or count - 2, 2 do
      local j = (i + 1) % count + 1
      for share = 0.25, 0.75, 0.5 do
        cut[#cut + 1] = points[i] + (points[j] - points[i]) * share
        cut[#cut + 1] = points[i + 1] + (points[j + 1] - points[i + 1]) * share
      end
    end
    points = closed and cut or table.move(points, count - 1, count, #cut + 1, cut)
  end
  return points
end

---A polygon with rounded corners.
---@param points number[]
---@return art.Shape
function shape.blob(points)
  return shape.polygon(shape.smooth(points, true))
end

---A line with rounded corners.
---@param points number[]
---@return art.Shape
function shape.curve(points, radius, last_radius)
  return shape.line(shape.smooth(points), radius, last_radius)
end

---Everything from a skyline down to `bottom`.
---@param skyline fun(x: number): number
---@return art.Shape
function shape.land(left, right, bottom, skyline)
  local heights, cosines, top = {}, {}, bottom
  for x = left, right do
    heights[x] = skyline(x + 0.5)
    cosines[x] = 1 / sqrt(1 + (skyline(x + 1) - skyline(x)) ^ 2)
    top = min(top, heights[x])
  end
  return new(left, top, right, bottom, function(x, y)
    local column = min(max(x // 1, left), right)
    return max((heights[column] - y) * cosines[column], y - bottom, left - x, x - right)
  end)
end

---The union.
---@param a art.Shape
---@param b art.Shape
function Shape.__add(a, b)
  local first, second = a.distance, b.distance
  return new(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom), function(x, y)
    return min(first(x, y), second(x, y))
  end)
end

---The intersection.
---@param a art.Shape
---@param b art.Shape
function Shape.__mul(a, b)
  local first, second = a.distance, b.distance
  return new(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom), function(x, y)
    return max(first(x, y), second(x, y))
  end)
end

---The first with the second cut out.
---@param a art.Shape
---@param b art.Shape
function Shape.__sub(a, b)
  local first, second = a.distance, b.distance
  return new(a.left, a.top, a.right, a.bottom, function(x, y)
    return max(first(x, y), -second(x, y))
  end)
end

---@return art.Shape
function Shape:grow(by)
  local distance = self.distance
  return new(self.left - by, self.top - by, self.right + by, self.bottom + by, function(x, y)
    return distance(x, y) - by
  end)
end

---Scales and turns the shape about the origin, then moves the origin to `ox, oy`.
---@param degrees? number
---@param scale_x? number
---@param scale_y? number Default: `scale_x`.
---@return art.Shape
function Shape:at(ox, oy, degrees, scale_x, scale_y)
  scale_x = scale_x or 1
  scale_y = scale_y or scale_x
  local cos, sin = shape.turn(1, 0, degrees or 0)
  local corners, distance, scale = {}, self.distance, min(abs(scale_x), abs(scale_y))
  for _, x in ipairs { self.left * scale_x, self.right * scale_x } do
    for _, y in ipairs { self.top * scale_y, self.bottom * scale_y } do
      table.insert(corners, ox + x * cos - y * sin)
      table.insert(corners, oy + x * sin + y * cos)
    end
  end
  return around(corners, 0, function(x, y)
    x, y = x - ox, y - oy
    return distance((x * cos + y * sin) / scale_x, (y * cos - x * sin) / scale_y) * scale
  end)
end

return shape
