-- The desktop pet: a ginger kitten that faces right. Its feet are on the bottom edge of the frame.
local Pen = require "pen"
local shape = require "shape"
local sheet = require "sheet"
local wave = require("gait").wave

local blob, curve, ellipse, line = shape.blob, shape.curve, shape.ellipse, shape.line

local SIZE = 128
local STYLE = { ink = "#5a3028", shade = "#b8402026", line = 1.7 }
local FUR, FAR_FUR, STRIPE, CREAM, PINK = "#ffb55e", "#e8944a", "#e5813a", "#fff6e6", "#ff9a9a"

---@param pen art.Pen
---@param eyes "open"|"shut"|"wide"
local function face(pen, eyes)
  for _, side in ipairs { -1, 1 } do
    local half = pen:at(0, 0, 0, side, 1)
    half:fill(ellipse(20, 10, 5.5, 3.6), "#ff7f7f90", 2.5)
    half:stroke({ 26, 5, 35, 3 }, 0.55)
    half:stroke({ 27, 9, 35, 10 }, 0.55)
    if eyes == "shut" then
      half:stroke({ 8.5, 2, 13, 6.5, 17.5, 2 }, 1.2)
    else
      local radius = eyes == "wide" and 5.6 or 4.5
      half:fill(ellipse(13, 2, radius, radius + 1), "#3d2226")
      pen:fill(ellipse(13 * side + 1.4, -0.4, radius * 0.42) + ellipse(13 * side - 1.6, 4.6, 0.9), "#ffffff")
    end
    if eyes ~= "wide" then half:stroke({ 0, 9.5, 1, 13.5, 5, 13.5, 6, 11 }, 0.8) end
  end
  if eyes == "wide" then pen:part(ellipse(0, 15, 1.7, 2.2), PINK, 0) end
  pen:fill(shape.polygon({ -1.8, 7, 1.8, 7, 0, 8.8 }):grow(1), "#e8686e")
end

---@param pen art.Pen
---@param eyes "open"|"shut"|"wide"
---@param droop number Degrees that the ears turn outwards.
local function head(pen, eyes, droop)
  for _, side in ipairs { -1, 1 } do
    local ear = pen:at(side * 19, -18, side * (22 + droop), side, 1)
    ear:part(shape.polygon({ -10, 4, 1, -17, 9, 4 }):grow(3), FUR, 0)
    ear:fill(shape.polygon({ -5, 2, 1, -11.5, 5, 2 }):grow(1.5), PINK)
  end
  local skull = blob { -18, -28, 18, -28, 33, -10, 38, 15, 18, 26, -18, 26, -38, 15, -33, -10 }
  pen:part(skull, FUR)
  pen:fill(skull * (ellipse(4, 20, 23, 13) + ellipse(4, 11, 8, 9)), CREAM)
  for x = -4, 12, 8 do
    pen:fill(skull * line({ x, -28, 4 + (x - 4) * 0.8, x == 4 and -14 or -18 }, 2.8, 1.3), STRIPE)
  end
  face(pen:at(4, 0), eyes)
end

---@param pen art.Pen
local function collar(pen)
  pen:part(curve({ -17, 21, 2, 31, 19, 21 }, 2.8), "#35a79c", 0)
  pen:part(ellipse(4, 31, 3.6), "#ffe066", 1.5)
end

---@param pen art.Pen
local function leg(pen, from_x, from_y, x, y, fur)
  local limb = line({ from_x, from_y, x, y }, 7, 5.6) + ellipse(x + 1, y, 6.6, 5.6)
  pen:part(limb, fur, 0)
  pen:fill(limb * ellipse(x + 1, y + 3, 10, 7), fur == FUR and CREAM or "#ecd6bc")
end

---A tail that rises from the pen's origin, with a wave running to its tip.
---@param pen art.Pen
local function tail(pen, phase)
  local points = { 0, 0, -13, -5, -17 + 2 * wave(phase, 0), -19, -13 + 4 * wave(phase, 0.12), -31,
    -17 + 7 * wave(phase, 0.26), -40 }
  local fur = curve(points, 4.5, 6)
  pen:part(fur, FUR, 2.5)
  pen:fill(fur * (ellipse(-16, -14, 14, 2.2) + ellipse(-16, -23, 14, 2.2)), STRIPE)
  pen:fill(fur * ellipse(points[9], points[10] - 2, 12, 9), CREAM)
end

---@param pen art.Pen
---@param pace number 0 to stand, 1 to trot, with diagonal legs moving together.
---@param eyes "open"|"shut"
local function on_foot(pen, phase, pace, eyes)
  local beats = 1 + pace
  local bob = (1 + 0.5 * pace) * wave(phase, 0.05, beats)
  local function step(x, offset, fur)
    local lift = math.max(wave(phase + offset, 0.75), 0)
    leg(pen, x, -24 + bob, x + 8 * pace * wave(phase + offset, 0), -7.5 - 5 * pace * lift, fur)
  end
  tail(pen:at(-31, -33 + bob), phase)
  step(-14, 0, FAR_FUR)
  step(22, 0.5, FAR_FUR)
  step(-25, 0.5, FUR)
  step(9, 0, FUR)
  local body = ellipse(-4, -33 + bob, 33, 19)
  pen:part(body, FUR, 0)
  pen:fill(ellipse(-25, -22 + bob, 6.4, 7) + ellipse(9, -18 + bob, 6.2, 6), FUR) -- joins the near legs to the body
  for x = -27, -11, 8 do
    pen:fill(body * line({ x - 1, -54 + bob, x + 1, -37 + bob - (x + 27) / 5 }, 3.2, 1.3), STRIPE)
  end
  local neck = pen:at(17, -62 + 1.5 * wave(phase, 0.14, beats), 2.5 * wave(phase, 0.3))
  collar(neck)
  head(neck, eyes, 4 * pace * wave(phase, 0.22, 2))
end

---Hangs from its scruff, swinging and paddling.
---@param pen art.Pen
local function held(pen, phase)
  local body = pen:at(0, -70, 7 * wave(phase, 0))
  tail(body:at(-9, 36, -28, 0.85), phase)
  for _, side in ipairs { -1, 1 } do
    leg(body, side * 10, 40, side * 13, 57 + 3 * side * wave(phase, 0.2), FUR)
  end
  body:part(ellipse(0, 24, 20, 27), FUR)
  body:fill(ellipse(2, 30, 11.5, 16), CREAM)
  for _, side in ipairs { -1, 1 } do
    leg(body, side * 14, 10, side * 20, 23 - 3 * side * wave(phase, 0.3), FUR)
  end
  local neck = pen:at(-1, -84, 3 * wave(phase, 0.15))
  collar(neck)
  head(neck, "wide", 16)
end

---Every frame lasts 100 ms, so that the pet needs only ten pictures a second.
---@param draw fun(pen: art.Pen, phase: number, frame: integer)
---@return art.Tag
local function tag(name, count, draw)
  local durations = {}
  for i = 1, count do
    durations[i] = 100
  end
  return {
    name = name,
    durations = durations,
    draw = function(canvas, left, top, frame, phase)
      draw(Pen.new(canvas, STYLE):at(left + SIZE / 2, top + SIZE - 0.5), phase, frame)
    end,
  }
end

return function()
  return sheet("pet", SIZE, {
    tag("idle", 16, function(pen, phase, frame) on_foot(pen, phase, 0, frame == 12 and "shut" or "open") end),
    tag("walk", 6, function(pen, phase) on_foot(pen, phase, 1, "open") end),
    tag("held", 8, held),
  })
end
