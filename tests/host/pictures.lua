-- Writes small GIF, PNG and APNG files. A picture is text: a letter for each pixel, and "/" between rows.
local pictures = {}

local LETTERS = ".rgb" -- a GIF's palette
local COLORS = {
  ["."] = "\0\0\0\0", r = "\255\0\0\255", g = "\0\255\0\255", b = "\0\0\255\255", k = "\0\0\0\255", h = "\255\0\0\128",
}

-- Raw RGBA. Spaces, which set pictures apart, are ignored too.
function pictures.rgba(art) return (art:gsub("[/ ]", ""):gsub(".", COLORS)) end

local function size_of(art) return #art:match "[^/]*", select(2, art:gsub("/", "")) + 1 end

-- Frames are { art, x, y, delay (1/100 s), disposal, interlaced }. `options` has `loops` and `size`.
function pictures.gif(frames, options)
  options = options or {}
  local width, height = size_of(options.size or frames[1][1])
  local parts = { ("<c6I2I2BBB"):pack("GIF89a", width, height, 0x81, 0, 0), "\0\0\0\255\0\0\0\255\0\0\0\255" }
  if options.loops then parts[3] = ("<c16I2B"):pack("!\255\11NETSCAPE2.0\3\1", options.loops, 0) end
  for _, frame in ipairs(frames) do
    width, height = size_of(frame[1])
    -- Seven-bit literals make each code one byte.
    local codes = frame[1]:gsub("/", ""):gsub(".", function(c) return string.char(LETTERS:find(c, 1, true) - 1) end)
    parts[#parts + 1] = ("<c3BI2I2c1I2I2I2I2BBs1B"):pack("!\249\4", (frame.disposal or 0) << 2 | 1, frame.delay or 5, 0,
      ",", frame.x or 0, frame.y or 0, width, height, frame.interlaced and 0x40 or 0, 7, "\128" .. codes .. "\129", 0)
  end
  return table.concat(parts) .. ";"
end

local function chunk(kind, body)
  local crc = 0xffffffff
  for _, byte in ipairs { (kind .. body):byte(1, -1) } do
    crc = crc ~ byte
    for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xedb88320 end
  end
  return (">I4"):pack(#body) .. kind .. body .. (">I4"):pack(crc ~ 0xffffffff)
end

-- One stored deflate block.
local function zlib(art)
  local rows, low, high = art:gsub("[^/]+/?", function(row) return "\0" .. pictures.rgba(row) end), 1, 0
  for _, byte in ipairs { rows:byte(1, -1) } do
    low = (low + byte) % 65521
    high = (high + low) % 65521
  end
  return ("<c3I2I2"):pack("\120\1\1", #rows, #rows ~ 0xffff) .. rows .. (">I2I2"):pack(high, low)
end

local function png_file(art, chunks)
  return "\137PNG\r\n\26\n" .. chunk("IHDR", (">I4I4"):pack(size_of(art)) .. "\8\6\0\0\0") .. chunks
    .. chunk("IEND", "")
end

function pictures.exif(orientation) return ("<c4I4I2I2I2I4I4I4"):pack("II*", 8, 1, 274, 3, 1, orientation, 0) end

function pictures.png(art, orientation)
  return png_file(art, (orientation and chunk("eXIf", pictures.exif(orientation)) or "") .. chunk("IDAT", zlib(art)))
end

-- Frames are { art, x, delay = { numerator, denominator }, disposal, blend }. `options` has `plays`, and `cover`, a
-- picture outside the animation.
function pictures.apng(frames, options)
  options = options or {}
  local parts, sequence = { chunk("acTL", (">I4I4"):pack(#frames, options.plays or 0)) }, -1
  local function numbered(kind, body)
    sequence = sequence + 1
    return chunk(kind, (">I4"):pack(sequence) .. body)
  end
  if options.cover then parts[2] = chunk("IDAT", zlib(options.cover)) end
  for _, frame in ipairs(frames) do
    local delay, width, height = frame.delay or { 1, 20 }, size_of(frame[1])
    parts[#parts + 1] = numbered("fcTL", (">I4I4I4I4I2I2BB"):pack(width, height, frame.x or 0, 0, delay[1], delay[2],
      frame.disposal or 0, frame.blend or 0))
    parts[#parts + 1] = #parts == 2 and chunk("IDAT", zlib(frame[1])) or numbered("fdAT", zlib(frame[1]))
  end
  return png_file(frames[1][1], table.concat(parts))
end

return pictures
