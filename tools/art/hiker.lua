-- The walking figure: a hiker with a pack, a scarf and a bobble hat.
local color = require "color"
local gait = require "gait"
local shape = require "shape"

local blob, box, curve, ellipse, line, wave = shape.blob, shape.box, shape.curve, shape.ellipse, shape.line, gait.wave

local SKIN, HAIR, COAT, TROUSERS, BOOT = "#ffd2ad", "#70402c", "#fbbf3b", "#3f5f94", "#a55d36"
local RED, CREAM, PACK, LEATHER = "#e5503f", "#fff3dc", "#3f8f7a", "#8a5236"

---The limbs on the far side are darker, so that the eye can tell the two steps apart.
local function sided(base, far)
  return far and color.mix(base, "#581c2c", 0.26) or base
end

---@param pen art.Pen
local function leg(pen, phase, far)
  local joints, tilt = gait.leg(phase)
  local knee_x, knee_y, x, y = table.unpack(joints, 3)
  local foot = pen:at(x, y, tilt)
  local shin = pen:at(x, y, math.deg(math.atan(knee_x - x, y - knee_y)))
  shin:part(box(-7, -16, 14, 20, 3), sided(CREAM, far), 3)
  foot:part(blob { -10, -5, -10, -5, 9, -5, 9, -5, 11, 0, 28, -1, 29, 12, 29, 12, -11, 12, -11, 12 }, sided(BOOT, far))
  foot:part(box(-11.5, 10.5, 41, 3.5, 1.7), sided("#f0dcbc", far), 0)
  foot:stroke({ 10, 0, 7, 3 }, 0.8)
  foot:stroke({ 15, 1, 13, 4 }, 0.8)
  joints[5], joints[6] = x + (knee_x - x) * 0.4, y + (knee_y - y) * 0.4
  pen:part(line(joints, 14.5, 9.5), sided(TROUSERS, far), 5)
  shin:part(box(-10.5, -18, 21, 8, 3), sided("#7396c6", far), 3)
end

---Hangs from the pen's origin.
---@param pen art.Pen
local function lantern(pen)
  pen:fill(ellipse(0, 29, 24), "#ffcf6078", 52)
  pen:stroke({ -6, 19, -8, 2, 8, 2, 6, 19 }, 1)
  pen:part(box(-8, 19, 16, 20, 5), "#ffe58a", 0)
  pen:fill(ellipse(0, 30, 4, 6.5), "#ffffff", 4)
  pen:part(box(-7, 15, 14, 4, 2) + box(-9, 39, 18, 3.5, 1.5), LEATHER, 0)
end

---@param body art.Pen
---@param lit? boolean The hand holds a lantern.
local function arm(body, phase, far, lit)
  local joints, angle = gait.arm(phase)
  local shoulder = body:at(0, -60)
  local hand = shoulder:at(joints[5], joints[6], angle)
  if lit then lantern(hand:at(0, 14, -angle - 4 + 16 * wave(phase, 0.16))) end
  hand:part(ellipse(0, 12, 8, 9.5) + line({ 4, 8, 8.5, 12 }, 3.4), sided(SKIN, far), 2)
  shoulder:part(line(joints, 11, 7), sided(COAT, far))
  hand:part(box(-9, 1, 18, 7, 3), sided("#ffdd85", far), 2)
end

---The pack bounces a moment after the hips.
---@param body art.Pen
local function pack(body, phase)
  local pen = body:at(-18, -66 + 2 * wave(phase, 0.18, 2), 3 + 2.5 * wave(phase, 0.42, 2))
  pen:part(box(-40, 27, 16, 24, 6), "#35796a")
  pen:part(box(-33, 0, 38, 58, 13), PACK, 6)
  pen:part(blob { -35, -1, 4, -3, 4, 20, -18, 24, -36, 22 }, "#58ab8f")
  pen:part(box(-27, 13, 5, 16, 2), LEATHER, 0)
end

---@param body art.Pen
local function coat(body, phase)
  local hem = 2.5 * wave(phase, 0.2, 2)
  body:part(blob { -15, -80, 15, -80, 26, -50, 27, -10, 28, 9, 28, 9, 0, 13, -28 - hem, 7, -28 - hem, 7, -24, -45 },
    COAT, 8)
  body:stroke({ 15, -68, 20, -45, 20, -15, 21, 8 }, 0.7)
  for y = -46, -10, 16 do
    body:fill(ellipse(16, y, 1.9), LEATHER)
  end
  body:part(curve({ -14, -74, 6, -76, 14, -56, 6, -34, -21, -24 }, 2.8), LEATHER, 0)
end

---A wave runs down the loose end of the scarf.
---@param body art.Pen
local function scarf_tail(body, phase)
  local upper, lower = {}, {}
  for i = 0, 12 do
    local x, y = -10 - i * 6, -79 - i * 0.9 + (i * 0.4 + math.min(i, 3)) * wave(phase, i / 12)
    local half = 4 + i * 0.27
    table.move({ x, y - half }, 1, 2, #upper + 1, upper)
    table.insert(lower, 1, y + half)
    table.insert(lower, 1, x)
  end
  local tail = shape.polygon(table.move(lower, 1, #lower, #upper + 1, upper))
  body:part(tail, RED, 3)
  body:fill(tail * (box(-77, -120, 3.5, 70) + box(-70, -120, 3.5, 70)), CREAM)
end

---@param body art.Pen
local function head(body, phase)
  local pen = body:at(5, -110 + wave(phase, 0.16, 2), -6 + 1.8 * wave(phase, 0.22, 2))
  pen:part(blob { -30, -22, -40, -2, -36, 14, -39, 21, -39, 21, -27, 20, -24, 26, -24, 26, -5, 18, 0, -20 }, HAIR)
  pen:part(blob { -24, -30, 32, -32, 36, -4, 38, 18, 22, 34, -6, 33, -24, 16 } + ellipse(36, 7, 5.5, 4.8), SKIN)
  pen:part(blob { -30, -22, 36, -30, 41, -18, 38, -9, 38, -9, 31, -12, 26, -17, 26, -17, 17, -10, 17, -10,
    10, -16, 10, -16, 2, -8, -4, -7, -5, 8, -5, 8, -30, 6 }, HAIR, 0)
  pen:part(ellipse(-12, 7, 6, 7.5), SKIN, 2)
  pen:stroke({ -10, 4, -14, 5, -12, 10 }, 0.7)
  pen:fill(ellipse(9, 14, 7, 5), "#ff7f6e80", 3)
  pen:fill(ellipse(21, 1, 3.7, 5.6), pen.style.ink)
  pen:fill(ellipse(22, -1, 1.3, 1.6), "#ffffff")
  local mouth = blob { 19, 16, 19, 16, 26, 19, 33, 17, 33, 17, 30, 27, 21, 26 }
  pen:fill(mouth, "#7c2b38")
  pen:fill(mouth * ellipse(24.5, 26, 5, 3.5), "#ff8a80")

  local hat = pen:at(-1, -20, -11)
  hat:part(ellipse(-9 - 2.5 * wave(phase, 0.3, 2), -38 + 2.5 * wave(phase, 0.24, 2), 9.5), CREAM)
  hat:part(blob { -35, 0, -35, 0, -34, -26, -4, -37, 30, -27, 35, 0, 35, 0 }, RED, 7)
  hat:part(curve({ -32, 1, 0, -5, 32, -1 }, 6.5), CREAM, 3)
  for x = -27, 28, 9 do
    local y = -3.6 + (x - 3) ^ 2 / 290
    hat:fill(line({ x, y - 3, x, y + 3 }, 0.6), pen.style.shade)
  end
end

---Draws the hiker with the pen's origin on the ground.
---@param pen art.Pen
---@param phase number
---@param lit? boolean Carry a lantern.
return function(pen, phase, lit)
  local body = pen:at(0, gait.hip(phase), 3.5 + wave(phase, 0.14, 2))
  arm(body, phase + 0.5, true)
  leg(pen, phase + 0.5, true)
  leg(pen, phase, false)
  scarf_tail(body, phase)
  pack(body, phase)
  coat(body, phase)
  arm(body, phase, false, lit)
  head(body, phase)
  body:part(curve({ -14, -79, 2, -72, 20, -75 }, 6.5), RED, 3)
end
