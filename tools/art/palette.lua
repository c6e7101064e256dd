-- Reduces opaque pictures to one shared set of colours. ImageMagick's own reduction bands the skies and greys the skin.
local palette = {}

local COLORS = 256

---@class art.Cluster
---@field members number[][] Red, green, blue and weight.
---@field mean number[]
---@field axis integer The channel with the most error.
---@field error number

---@param members number[][]
---@return art.Cluster
local function cluster(members)
  local result = { members = members, mean = {}, axis = 1, error = -1 }
  for axis = 1, 3 do
    local weight, sum, squares = 0, 0, 0
    for _, member in ipairs(members) do
      weight, sum, squares = weight + member[4], sum + member[axis] * member[4], squares + member[axis] ^ 2 * member[4]
    end
    result.mean[axis] = sum / weight
    local spread = squares - sum * sum / weight
    if spread > result.error then result.axis, result.error = axis, spread end
  end
  return result
end

---Cuts the worst cluster in two, until there are enough.
---@param colors number[][]
---@return art.Cluster[]
local function divide(colors)
  local clusters = { cluster(colors) }
  while #clusters < COLORS do
    local worst = 1
    for i, candidate in ipairs(clusters) do
      if candidate.error > clusters[worst].error then worst = i end
    end
    local whole, low, high = clusters[worst], {}, {}
    if whole.error < 0.01 then break end
    for _, member in ipairs(whole.members) do
      table.insert(member[whole.axis] < whole.mean[whole.axis] and low or high, member)
    end
    clusters[worst], clusters[#clusters + 1] = cluster(low), cluster(high)
  end
  return clusters
end

---@param clusters art.Cluster[]
---@return string pixel
local function nearest(clusters, red, green, blue)
  local best, least = clusters[1].mean, math.huge
  for _, candidate in ipairs(clusters) do
    local mean = candidate.mean
    local distance = (mean[1] - red) ^ 2 + (mean[2] - green) ^ 2 + (mean[3] - blue) ^ 2
    if distance < least then best, least = mean, distance end
  end
  return string.char((best[1] + 0.5) // 1, (best[2] + 0.5) // 1, (best[3] + 0.5) // 1, 255)
end

---A colour is replaced in the same way wherever it occurs, so what two pictures share stays identical.
---@param pictures string[] RGBA bytes, replaced in place.
function palette.reduce(pictures)
  local counts, pixels, colors, replacements = {}, {}, {}, {}
  for pixel in table.concat(pictures):gmatch("....") do
    if not counts[pixel] then pixels[#pixels + 1] = pixel end
    counts[pixel] = (counts[pixel] or 0) + 1
  end
  for i, pixel in ipairs(pixels) do
    colors[i] = { pixel:byte(1, 3) }
    colors[i][4] = counts[pixel] ^ 1.3 -- an error shows most in a large area
  end
  local clusters = divide(colors)
  for _, pixel in ipairs(pixels) do
    replacements[pixel] = nearest(clusters, pixel:byte(1, 3))
  end
  for i, picture in ipairs(pictures) do
    pictures[i] = picture:gsub("....", replacements)
  end
end

return palette
