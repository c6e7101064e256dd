-- The pixel-art knight, who faces right. Each part is a grid of letters, and gets its outline when it is stamped.
local shape = require "shape"
local sheet = require "sheet"

local INK = "#262040"
local COLORS = {
  w = "#ffffff", s = "#c9d6e8", d = "#8b9bbf", D = "#5d6791", -- steel
  y = "#ffd257", Y = "#d9953b", r = "#f0524f", R = "#b0304e", o = "#ff9472", -- gold and red
  b = "#4a86e0", B = "#345ab0", l = "#a8643c", L = "#70402f", -- cloth and leather
  f = "#ffd3ad", F = "#e8a584", c = "#ff9d8a", k = INK, -- the face
}

local HEAD = [[
....swwss....
..sswwwssss..
.dsswwssssss.
.dssssssssss.
ddssYyyyyyyyy
ddsYyLLlLLlL.
ddsyFffkffkf.
ddsyFffkffkf.
Dddsfccfffff.
.DddsfffFFf..
..DDddFfff...]]
local BLINK = HEAD:gsub("ffkffkf", "fffffff", 1):gsub("fkffk", "kkfkk")

local TUNIC = [[
.BBbbbb.
BBbbbbbb
BBbbbybb
BBbbyyyb
BBbbbybb
LLllyyll
BBbbbbbb]]

local SHIELD = [[
yyyyyY
yrwrRY
ywwwsY
yrwrRY
.yrRY.
..YY..]]

local SWORD = [[
.w..
.ws.
.ws.
.ws.
.ws.
.ws.
.ws.
.ws.
yyyY
.ff.
.fF.
.Y..]]

local PLUMES = { [[
...oooo..
.oorrrrr.
orrrRRrrr
rrRR...Rr
rR.......
R........]], [[
..ooooo..
oorrrrrr.
rrrRRRrrr
RRR....Rr]] }

local CAPES = { [[
.....rrr
....rrrR
....rrRR
...rrrRR
...rrRRR
...rrRRR
..rrrRRR
..rrRRRR
..rRR...]], [[
.....rrr
....rrrR
...rrrRR
..rrrRRR
.orrrRRR
orrrRRRR
.rrRRRR.
...RR...]], [[
.....rrr
...orrrR
oorrrrRR
rrrrrRRR
.rrrRRRR
.rRRRRR.
..RR....]] }

-- Legs, each drawn about a hip in column 6.
local LEGS = {
  stand = ".....ddd\n.....ddd\n.....dsd\n.....lll\n.....llll\n.....LLLLL",
  strike = ".....ddd\n......ddd\n.......dsd..l\n........lllll\n........lllL\n.........LL",
  bear = ".....ddd\n......ddd\n.......dsd\n.......lll\n.......llll\n.......LLLLL",
  trail = ".....ddd\n....ddd\n...dsd\n..lll\n..llll\n..LLLLL",
  push = ".....ddd\n....ddd\n.lldsd\nLlll\n.Lll\n..LLL",
  lift = ".....ddd\n..lldddd\n.Lllds\n.Lll\n..L",
  pass = ".....ddd\n......dsd\n....llld\n....Llll\n.....LLL",
  reach = ".....dddd\n.......dsd\n........lll\n........llll\n........LLLL",
}
local STEPS = { "strike", "bear", "stand", "trail", "push", "lift", "pass", "reach" }
local FAR = { d = "D", s = "D", l = "L" }

---@param canvas art.Canvas
---@param grid string
local function stamp(canvas, grid, left, top)
  for _, outline in ipairs { true, false } do
    local y = top
    for row in grid:gmatch("[^\n]+") do
      for column, letter in row:gmatch("()(%a)") do
        local x = left + column - 1
        local cross = shape.box(x - 1, y, 3, 1) + shape.box(x, y - 1, 1, 3)
        canvas:fill(outline and cross or shape.box(x, y, 1, 1), outline and INK or COLORS[letter])
      end
      y = y + 1
    end
  end
end

---@class art.Pose
---@field sink integer How far the body is lowered.
---@field swing integer How far the shield is ahead, and the sword behind.
---@field plume integer
---@field cape integer
---@field near? string
---@field far? string
---@field blink? boolean

---@param canvas art.Canvas
---@param pose art.Pose
local function knight(canvas, left, top, pose)
  local y, apart = top + pose.sink, pose.near and 0 or 1
  stamp(canvas, CAPES[pose.cape], left + 6, y + 18)
  stamp(canvas, LEGS[pose.far or "stand"]:gsub("%a", FAR), left + 10 + apart * 2, top + 25)
  stamp(canvas, LEGS[pose.near or "stand"], left + 9 - apart * 2, top + 25)
  stamp(canvas, "Ddddd\nDDDDD", left + 19 - pose.swing, y + 21)
  stamp(canvas, TUNIC, left + 12, y + 18)
  stamp(canvas, SWORD, left + 23 - pose.swing, y + 12)
  stamp(canvas, PLUMES[pose.plume], left + 6, y + 3)
  stamp(canvas, pose.blink and BLINK or HEAD, left + 9, y + 7)
  stamp(canvas, SHIELD, left + 10 + pose.swing * 2, y + 19)
end

local function idle(canvas, left, top, frame)
  local sink, lag = ({ 0, 1, 1, 0, 0, 0, 1, 1 })[frame], ({ 1, 2, 1, 1, 1, 1, 2, 1 })[frame]
  knight(canvas, left, top, { sink = sink, swing = 0, plume = lag, cape = 1, blink = frame == 5 })
end

local function walk(canvas, left, top, frame)
  local beat = (frame - 1) % 4 + 1
  knight(canvas, left, top, {
    sink = ({ 0, 1, 0, -1 })[beat],
    swing = ({ -1, -1, 0, 1, 1, 1, 0, -1 })[frame],
    plume = ({ 2, 2, 1, 1 })[beat],
    cape = ({ 3, 3, 2, 2 })[beat],
    near = STEPS[frame],
    far = STEPS[(frame + 3) % 8 + 1],
  })
end

return function()
  return sheet("hero", 32, {
    { name = "idle", durations = { 500, 150, 400, 200, 100, 200, 150, 400 }, draw = idle },
    { name = "walk", durations = { 80, 80, 80, 80, 80, 80, 80, 80 }, draw = walk },
  })
end
