-- The mechanics of a walk to the right. The ground is y = 0, under the hips at x = 0.
-- A phase runs from 0 to 1 over two steps, and a leg's heel strikes at its phase 0.
local shape = require "shape"

local gait = {}

gait.STRIDE = 180 -- how far the ground moves in one cycle

local THIGH, SHIN = 50, 48
local ANKLE, HEEL, TOE = 15, -9, 23 -- the ankle's height, and the points that the foot rolls on
local STRIKE, LIFT_OFF = 43, 0.58

---A wave that peaks at `peak`, and `beats` times in a cycle.
---@param beats? integer
---@return number
function gait.wave(phase, peak, beats)
  return math.cos((phase - peak) * 2 * math.pi * (beats or 1))
end

---The hips sink as a leg takes the weight, and rise as the other one passes it.
---@return number y
function gait.hip(phase)
  return -109.5 + 4 * gait.wave(phase, 0.09, 2)
end

---A foot on the ground lands on its heel, lies flat and leaves from its toe, without sliding.
local function planted(phase)
  local tilt = phase < 0.12 and -26 * (1 - phase / 0.12) or 58 * (math.max(phase - 0.3, 0) / (LIFT_OFF - 0.3)) ^ 1.8
  local pivot = tilt < 0 and HEEL or TOE
  local x, y = shape.turn(-pivot, -ANKLE, tilt)
  return { STRIKE - gait.STRIDE * phase + pivot + x, y, tilt }
end

---The ankle's x and y and the foot's tilt, evenly spaced from lift-off to the next strike.
local SWING = { planted(LIFT_OFF), { -27, -39, 56 }, { 8, -27, 16 }, { 43, -25, -22 }, planted(0) }

local function swinging(phase)
  local position = (phase - LIFT_OFF) / (1 - LIFT_OFF) * (#SWING - 1)
  local from, to, foot = SWING[position // 1 + 1], SWING[position // 1 + 2], {}
  for i = 1, 3 do
    foot[i] = from[i] + (to[i] - from[i]) * (position % 1)
  end
  return foot
end

---@return number[] joints x and y of the hip, the knee and the ankle
---@return number tilt Of the foot, in degrees, toe down.
function gait.leg(phase)
  phase = phase % 1
  local x, y, tilt = table.unpack(phase <= LIFT_OFF and planted(phase) or swinging(phase))
  local hip_x, hip_y = 3 * gait.wave(phase, 0), gait.hip(phase)
  local dx, dy = x - hip_x, y - hip_y
  local reach = math.sqrt(dx * dx + dy * dy)
  local along = (THIGH ^ 2 - SHIN ^ 2 + reach ^ 2) / (2 * reach ^ 2)
  local out = math.sqrt(math.max((THIGH / reach) ^ 2 - along ^ 2, 0))
  return { hip_x, hip_y, hip_x + dx * along + dy * out, hip_y + dy * along - dx * out, x, y }, tilt
end

---An arm swings against the leg on its side, and the forearm trails the upper arm.
---@return number[] joints x and y of the shoulder, the elbow and the wrist, from the shoulder at rest
---@return number angle Of the forearm, in degrees clockwise from hanging down.
function gait.arm(phase)
  local swing = gait.wave(phase, 0.02)
  local upper = 6 + 36 * swing
  local lower = upper - 30 + 20 * gait.wave(phase, 0.1)
  local ux, uy = shape.turn(0, 33, upper)
  local lx, ly = shape.turn(0, 26, lower)
  local x = -3 * swing
  return { x, 0, x + ux, uy, x + ux + lx, uy + ly }, lower
end

return gait
