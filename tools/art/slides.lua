-- Three landscapes for the kiosk.
local Canvas = require "canvas"
local color = require "color"
local scenery = require "scenery"
local shape = require "shape"

local box, ellipse, gradient, polygon = shape.box, shape.ellipse, color.gradient, shape.polygon

local WIDTH, HEIGHT = 1280, 720

---@param canvas art.Canvas
local function forest_dawn(canvas)
  scenery.band(canvas, 0, 560, { "#5f6cb4", "#c58fbc", "#ffb8a0", "#ffe6b4" })
  scenery.sun(canvas, 900, 290, 62, "#fff8dc")
  scenery.cloud(canvas, 210, 170, 1.7, { "#ffd8cc", "#dba0b8" })
  scenery.cloud(canvas, 1120, 140, -1.2, { "#f6c8cc", "#c796bf" })
  local paints = { gradient(220, 520, { "#b688b8", "#f6c0b0" }), gradient(200, 520, { "#4c489070", "#4c489008" }),
    "#fff0e6" }
  for _, peak in ipairs { { 130, 330, 250 }, { 1150, 330, 220 }, { 470, 400, 370 } } do
    scenery.mountain(canvas, peak[1], 540, peak[2], peak[3], paints)
  end
  for i, tone in ipairs { "#a377a8", "#735c98", "#484478", "#232648" } do
    local level = 425 + i * 66
    local skyline = scenery.hills(level, 12 + i * 3, 120 + i * 30)
    local mist = gradient(level - 20, level + 150, { tone, color.mix(tone, "#ffc8b4", 0.8 - i * 0.2) })
    scenery.forest(canvas, 0, WIDTH, skyline, 14 + i * i * 5, mist)
    canvas:fill(shape.land(0, WIDTH, math.min(level + 130, HEIGHT), skyline), mist)
  end
  for _, at in ipairs { { 730, 200 }, { 775, 178 }, { 690, 172 } } do
    scenery.bird(canvas, at[1], at[2], 1.8, "#574a80")
  end
end

---@param canvas art.Canvas
---@param stripes art.Color[]
local function balloon(canvas, x, y, scale, stripes)
  local envelope = ellipse(0, 0, 50) + polygon { -40, 30, 40, 30, 11, 66, -11, 66 }
  local function fill(area, paint) canvas:fill(area:at(x, y, 0, scale), paint) end
  fill(shape.line({ -10, 66, -7, 81, 7, 81, 10, 66 }, 0.6) + box(-8, 80, 16, 12, 3), "#6b3a34")
  for i, width in ipairs { 1, 0.76, 0.46, 0.16 } do
    fill(envelope:at(0, 0, 0, width, 1), stripes[2 - i % 2])
  end
  fill(envelope - envelope:at(16, -6), "#50205030")
end

---@param canvas art.Canvas
local function desert_noon(canvas)
  scenery.band(canvas, 0, 540, { "#2a93b4", "#6cc4c8", "#c8e6cc", "#ffeec0" })
  scenery.band(canvas, 540, HEIGHT, { "#f8dca8", "#f2a65a" })
  scenery.sun(canvas, 1060, 150, 50, "#fffce8")
  scenery.cloud(canvas, 170, 300, 1.4, { "#ffffff", "#d8eedc" })
  scenery.cloud(canvas, 930, 340, -1.1, { "#ffffff", "#e8f0d4" })
  for i, tones in ipairs { { "#fbd9a0", "#e8b48c" }, { "#f9c47c", "#d9926c" }, { "#f2a65a", "#b86650" },
    { "#e08444", "#8c4644" } } do
    local base, width, height = 500 + i * 62, 230 + i * 90, 50 + i * 26
    for x = WIDTH - (i * 270) % 420, -width / 2, -width * 1.15 do
      local top = base - height * scenery.between(0.85, 1.2)
      local dune = shape.land(0, WIDTH, math.min(base + 80, HEIGHT), function(column)
        return top + (base + 80 - top) * (1 - math.exp(0.1 - math.sqrt(((column - x) / width) ^ 2 + 0.01))) * 1.3
      end) * box(x - width * 1.6, 0, width * 3.2, HEIGHT)
      canvas:fill(dune, gradient(top, base + 80, { tones[1], color.mix(tones[1], tones[2], 0.45) }))
      local lit = shape.land(0, HEIGHT, WIDTH * 2, function(row)
        local down = math.max(row - top, 0) / height
        return x + width * 0.16 * math.sin(down * 4.4) * math.min(down * 2, 1)
      end):at(0, 0, 90, 1, -1)
      canvas:fill(dune - lit, gradient(top, base + 80, { tones[2], color.mix(tones[2], tones[1], 0.5) }))
    end
  end
  balloon(canvas, 440, 200, 2, { "#e5503f", "#fff3dc" })
  balloon(canvas, 720, 300, 0.95, { "#fbbf3b", "#e8763c" })
  balloon(canvas, 830, 180, 0.55, { "#3f5f94", "#fff3dc" })
end

---@param canvas art.Canvas
local function lighthouse(canvas, x, base)
  local lamp = base - 222
  canvas:fill(polygon { x, lamp - 5, 0, lamp - 130, 0, lamp + 70, x, lamp + 5 }, function(column)
    return color.fade("#ffe9a0", 0.5 * (column / x) ^ 2)
  end, 3)
  scenery.sun(canvas, x, lamp, 24, "#ffe9a060")
  local tower = polygon { x - 22, base - 200, x + 22, base - 200, x + 38, base + 20, x - 38, base + 20 }
  canvas:fill(tower, "#dfe2f4")
  canvas:fill(tower * (box(x - 40, base - 165, 80, 40) + box(x - 40, base - 85, 80, 40)), "#c8485a")
  canvas:fill(tower * box(x + 8, 0, 40, HEIGHT), "#16204c50")
  canvas:fill(box(x - 15, lamp - 14, 30, 30) + box(x - 6, base - 114, 9, 16, 4), "#fff0b0")
  canvas:fill(polygon { x - 24, lamp - 14, x, lamp - 38, x + 24, lamp - 14 } + box(x - 31, lamp + 15, 62, 8, 3)
    + box(x - 16, lamp - 14, 3, 30) + box(x + 13, lamp - 14, 3, 30), "#161a3a")
end

---@param canvas art.Canvas
local function coast_night(canvas)
  scenery.band(canvas, 0, 500, { "#0a1034", "#15285c", "#24558a", "#58a0ac" })
  scenery.stars(canvas, 420, 440)
  scenery.sun(canvas, 330, 130, 44, "#fdf6d8")
  scenery.craters(canvas, 330, 130, 44)
  scenery.cloud(canvas, 170, 420, 1.7, { "#6ba0b8", "#3f7f9f" })
  scenery.cloud(canvas, 620, 455, -1.1, { "#78b0bc", "#4a90a4" })
  scenery.band(canvas, 500, HEIGHT, { "#357c9c", "#183e70", "#0d1c48" })
  scenery.glints(canvas, 330, 55, 503, HEIGHT, "#fdf6d8b0")
  scenery.glints(canvas, 480, 480, 510, HEIGHT, "#8fd0dc40")
  lighthouse(canvas, 960, 462)
  local cliff = polygon { 700, 640, 760, 596, 790, 540, 826, 520, 846, 470, 900, 456, 1040, 450, 1160, 462, 1290, 446,
    1290, 730, 620, 730, 650, 680 }
  canvas:fill(cliff, gradient(450, HEIGHT, { "#35487c", "#16204a" }))
  canvas:fill(cliff * polygon { 880, 474, 868, 540, 820, 580, 812, 640, 750, 680, 740, 730, 1290, 730, 1290, 440,
    1030, 440, 1000, 470 }, gradient(450, HEIGHT, { "#18204a", "#0a0f2c" }))
  scenery.forest(canvas, 1090, WIDTH, function() return 462 end, 96, "#18204a")
end

---@param number string "1", "2" or "3".
---@return art.Subject
return function(number)
  math.randomseed(7)
  local canvas, paint = Canvas.new(WIDTH, HEIGHT), ({ forest_dawn, desert_noon, coast_night })[tonumber(number)]
  paint(canvas)
  return { canvas }
end
