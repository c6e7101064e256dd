-- The seven frames of the walk, by day or by night.
-- The camera travels with the hiker: what is far away stands still, and what is near is the same all along the road.
-- So only the figure and its dust change from frame to frame.
local Canvas = require "canvas"
local Pen = require "pen"
local color = require "color"
local gait = require "gait"
local hiker = require "hiker"
local scenery = require "scenery"
local shape = require "shape"

local box, ellipse, gradient, polygon = shape.box, shape.ellipse, color.gradient, shape.polygon

local WIDTH, HEIGHT, FRAMES = 640, 480, 7
local SHORE, VERGE, ROAD, GROUND, MEADOW = 306, 388, 402, 428, 450

local THEMES = {
  day = {
    sky = { "#3f8fd0", "#74bbe4", "#bfe2e8", "#ffe9c4" }, light = "#fffbe2", cloud = { "#ffffff", "#e3f0f6" },
    rock = { "#9db4dc", "#c9dbe0" }, shade = { "#5668b455", "#5668b410" }, snow = "#ffffff",
    far = { "#86bdb0", "#a9d2b8" }, near = { "#8cc56f", "#6bb06c" }, firs = "#3f8a6c",
    wall = "#fff3dc", roof = "#d9604a", window = "#56668c", birds = "#3c6390",
    water = { "#b9e3e0", "#6cbcd6", "#4a9fcb" }, glint = "#ffffff90",
    grass = { "#a5d462", "#6fb352", "#458f4c" }, road = { "#f6dfae", "#e9c58c" }, dust = "#fff8e6",
    style = { ink = "#3b2635", shade = "#6a2c5030", line = 1.6 },
  },
  night = {
    stars = 170, lantern = true,
    sky = { "#0d1238", "#1b2860", "#37468a", "#7a68a4" }, light = "#fdf6d8", cloud = { "#5967a6", "#36447f" },
    rock = { "#3c4a8c", "#555798" }, shade = { "#0d123870", "#0d123818" }, snow = "#b4c2ee",
    far = { "#2b3c74", "#37467e" }, near = { "#24496a", "#1a3557" }, firs = "#122546",
    wall = "#7480b4", roof = "#3d2c56", window = "#ffd56a",
    water = { "#5f62a0", "#2d3f80", "#1b2a60" }, glint = "#fdf6d880",
    grass = { "#33687a", "#1f4860", "#122b48" }, road = { "#7f82b0", "#62669a" }, dust = "#b4b8dc",
    style = { ink = "#15122e", shade = "#1a185848", line = 1.6, tint = "#5a3c9022" },
  },
}

---@param pen art.Pen
local function house(pen, theme)
  pen:fill(box(-9, -11, 18, 12), theme.wall)
  pen:fill(polygon { -12, -10, -7, -19, 7, -19, 12, -10 } + box(2, -22, 3, 5), theme.roof)
  pen:fill(box(-6, -7, 4, 4) + box(2, -7, 4, 4), theme.window)
end

---@param pen art.Pen
local function boat(pen, theme)
  pen:fill(polygon { 0, -33, 0, -6, -15, -6 } + polygon { 2, -28, 13, -6, 2, -6 }, theme.wall)
  pen:fill(polygon { -15, -4, 16, -4, 11, 1, -12, 1 }, theme.roof)
  pen:fill(box(-13, 3, 25, 2, 1) + box(-8, 7, 14, 2, 1), theme.glint)
end

---@param canvas art.Canvas
local function sky(canvas, theme)
  scenery.band(canvas, 0, SHORE, theme.sky)
  math.randomseed(1)
  scenery.stars(canvas, theme.stars or 0, 230)
  scenery.sun(canvas, 528, 104, 27, theme.light)
  if theme.stars then scenery.craters(canvas, 528, 104, 27) end
  scenery.cloud(canvas, 112, 122, 0.95, theme.cloud)
  scenery.cloud(canvas, 408, 78, -0.55, theme.cloud)
  scenery.cloud(canvas, 596, 164, 0.7, theme.cloud)
  for _, at in ipairs(theme.birds and { { 446, 140 }, { 466, 153 }, { 428, 158 } } or {}) do
    scenery.bird(canvas, at[1], at[2], 0.9, theme.birds)
  end
end

---@param canvas art.Canvas
local function far_shore(canvas, theme)
  math.randomseed(4)
  local paints = { gradient(170, SHORE, theme.rock), gradient(170, SHORE, theme.shade), theme.snow }
  for _, peak in ipairs { { 10, 130, 110 }, { 610, 140, 98 }, { 125, 160, 150 }, { 480, 150, 118 } } do
    scenery.mountain(canvas, peak[1], SHORE, peak[2], peak[3], paints)
  end
  canvas:fill(shape.land(0, WIDTH, SHORE, scenery.hills(280, 8, 62)), gradient(268, SHORE, theme.far))

  scenery.band(canvas, SHORE, VERGE, theme.water)
  local function headlands(x)
    return SHORE + 2 - 44 * math.exp(-((x - 30) / 135) ^ 2) - 34 * math.exp(-((x - 630) / 125) ^ 2)
  end
  local land = shape.land(0, WIDTH, SHORE, headlands)
  canvas:fill(land:at(0, SHORE * 1.6, 0, 1, -0.6), color.fade(theme.firs, 0.25))
  scenery.forest(canvas, 0, 84, headlands, 30, theme.firs)
  scenery.forest(canvas, 176, 226, headlands, 17, theme.firs)
  scenery.forest(canvas, 528, WIDTH, headlands, 26, theme.firs)
  canvas:fill(land, gradient(262, SHORE, theme.near))

  local pen = Pen.new(canvas, theme.style)
  for _, at in ipairs { { 104, 283 }, { 138, 293 }, { 72, 297 }, { 570, 299 } } do
    house(pen:at(at[1], at[2]), theme)
  end
  scenery.glints(canvas, 528, 20, SHORE + 4, VERGE - 8, theme.glint)
  scenery.glints(canvas, 170, 130, SHORE + 24, VERGE - 8, color.fade(theme.glint, 0.4))
  boat(pen:at(120, 348), theme)
end

---@param canvas art.Canvas
local function road(canvas, theme)
  scenery.band(canvas, VERGE, ROAD, { theme.grass[1], theme.grass[2] })
  scenery.band(canvas, ROAD, MEADOW, theme.road)
  scenery.band(canvas, MEADOW, HEIGHT, theme.grass)
  canvas:fill(box(0, ROAD, WIDTH, 2) + box(0, MEADOW - 3, WIDTH, 3), theme.style.shade)
  for _ = 1, 26 do -- streaks, as whatever lies on the verge and the road blurs past
    local x, y = math.random(0, WIDTH), math.random(VERGE + 3, HEIGHT) + 0.5
    local paint = y > ROAD and y < MEADOW and theme.dust or theme.grass[1]
    canvas:fill(ellipse(x, y, math.random(40, 110), 1.2), color.fade(paint, 0.35))
  end
end

---Each foot kicks up a puff that the road carries away.
---@param pen art.Pen
local function dust(pen, phase, theme)
  local age = (phase - 0.05) % 0.5 * 2
  local puff = ellipse(0, -5, 6) + ellipse(-8, -3.5, 4.2) + ellipse(7, -3, 3.6)
  pen:fill(puff:at(-44 - age * gait.STRIDE / 2, -age * 7, 0, 0.75 + age * 0.8), color.fade(theme.dust, 1 - age ^ 2))
end

---@param name "day"|"night"
---@return art.Subject
return function(name)
  local theme, scene, frames = THEMES[name], Canvas.new(WIDTH, HEIGHT), { indexed = true }
  sky(scene, theme)
  far_shore(scene, theme)
  road(scene, theme)
  for i = 1, FRAMES do
    frames[i] = scene:copy()
    local phase, pen = (i - 1) / FRAMES, Pen.new(frames[i], theme.style):at(WIDTH / 2, GROUND)
    pen:fill(ellipse(-2, 1, 58 + 9 * gait.wave(phase, 0, 2), 7), "#3a285040", 2)
    dust(pen, phase, theme)
    hiker(pen, phase, theme.lantern)
  end
  return frames
end
