-- The compositor's benchmark scenes. Each is written as a folder that stage.c, flip.exe and LÖVE can all play.
local lfs = require "lfs"
local support = require "tests.host.support"

local stages = { folder = support.root .. "/build/bench/compose" }

-- `goal` is the speed-up to reach over the fastest peer, and `over_pixman` that over pixman.
stages.headline = {
  { name = "widget", art = "large", count = 1, size = { 1920, 1080 }, goal = 10 },
  { name = "sparse", art = "cutout", count = 1000, goal = 1, over_pixman = 2 },
  { name = "crowd", art = "character", count = 6000, goal = 2 },
  { name = "smoke", art = "smoke", count = 1000, goal = 1, over_pixman = 3 },
  { name = "zoomed", art = "cutout", count = 400, scale = 4, goal = 2 },
  { name = "rotated", art = "character", count = 300, spin = true, smooth = true, goal = 2 },
}

-- Other sizes, counts and options. `alone` marks those that the peers' programs do not draw.
stages.wide = {
  { name = "few", art = "character", count = 20 },
  { name = "soft-edged", art = "small", count = 1000 },
  { name = "street", art = "character", count = 300 },
  { name = "square", art = "character", count = 1200 },
  { name = "giants", art = "huge", count = 60 },
  { name = "4k", art = "character", count = 6000, size = { 3840, 2160 } },
  { name = "100k-specks", art = "speck", count = 100000 },
  { name = "100k", art = "cutout", count = 100000 },
  { name = "gliding", art = "character", count = 300, smooth = true, glide = true },
  { name = "pulsing", art = "character", count = 300, smooth = true, pulse = true },
  { name = "pulsing-crowd", art = "character", count = 3000, smooth = true, pulse = true },
  { name = "spinning-few", art = "large", count = 20, spin = true, smooth = true },
  { name = "spinning-smoke", art = "smoke", count = 300, spin = true, smooth = true },
  { name = "spinning-pixels", art = "cutout", count = 400, spin = true, scale = 2, alone = true },
  { name = "shrunk", art = "huge", count = 300, scale = 0.2, smooth = true, glide = true, alone = true },
  { name = "faded", art = "character", count = 1000, tint = 0x80ffffff, alone = true },
  { name = "tinted", art = "character", count = 6000, tint = 0xffff8040, alone = true },
  { name = "mirrored", art = "character", count = 6000, mirrored = true, alone = true },
}

local function convert(...)
  local words = { "convert" }
  for _, part in ipairs { ... } do
    for _, word in ipairs(type(part) == "table" and part or { part }) do words[#words + 1] = word end
  end
  return support.output(words)
end

local words = support.words

-- ImageMagick's words for the frames of each kind of art: the corpus's characters, or else the project's own.
local function recipes()
  local corpus = (os.getenv "FLIP_CORPUS" or "") .. "/characters"
  local person = { corpus .. "/kenney/player.png", table.unpack(words "-crop 80x110 +repage -delete 24") }
  local animal = { corpus .. "/noto/racehorse.gif", table.unpack(words "-coalesce -delete 12--1") }
  stages.art = "the corpus's characters"
  if not lfs.attributes(corpus) then
    person = { support.root .. "/assets/pet.png", table.unpack(words "-crop 128x128 +repage -delete 12--1") }
    animal, stages.art = person, "the project's own art"
  end
  return {
    character = { person, words "-resize 80x110" },
    large = { animal, words "-resize 140x140" },
    huge = { animal, words "-resize 400x400" },
    small = { animal, words "-trim +repage -resize 32x32!" },
    cutout = { animal, words "-trim +repage -resize 32x32! -channel A -threshold 50% +channel" },
    speck = { person, words "-trim +repage -resize 6x6!" },
    smoke = { words "-size 70x70 xc:#c8c8d0 xc:#8890a0 xc:#e0d0c0 -alpha set -channel A",
      { "-fx", "0.6*max(0,1-hypot(i+0.5-w/2,j+0.5-h/2)/(w/2))^0.8", "+channel" } },
  }
end

local made = {}

-- PNG files of the frames that ImageMagick makes from these words, each with its size and RGBA bytes.
local function frames(name, source, steps)
  if made[name] then return made[name] end
  local folder, list = stages.folder .. "/art/" .. name, {}
  support.output { "rm", "-rf", folder }
  support.output { "mkdir", "-p", folder }
  convert(source, steps, { "-depth", "8" }, "PNG32:" .. folder .. "/%d.png")
  while lfs.attributes(("%s/%d.png"):format(folder, #list)) do
    local path = ("%s/%d.png"):format(folder, #list)
    local width, height = (">I4I4"):unpack(support.read(path), 17)
    list[#list + 1] = { path = path, width = width, height = height, rgba = convert(path, "rgba:-") }
  end
  made[name] = list
  return list
end

-- Each actor is the numbers of an `actor` in stage.c.
local function cast(stage, frame_count, width, height)
  local actors = {}
  math.randomseed(1)
  local function speed() return math.random(3) * (math.random(2) * 2 - 3) + (stage.glide and math.random() / 2 or 0) end
  for i = 1, stage.count do
    actors[i] = { 1, frame_count, math.random(frame_count), math.random(width), math.random(height), speed(), speed(),
      stage.scale or 1, stage.pulse and 0.01 + math.random() / 100 or 0,
      stage.spin and math.random() * 360 or 0, stage.spin and speed() or 0 }
  end
  return actors
end

local function write_scripts(folder, stage, art, actors)
  local scale = stage.scale or 1
  local lines = { ("return { frames = %d, scale = %d, smooth = %s, left = %d, top = %d,"):format(
    #art, scale, stage.smooth, art[1].width * scale // 2, art[1].height * scale // 2) }
  for _, a in ipairs(actors) do
    lines[#lines + 1] = ("{ phase = %d, x = %d, y = %d, dx = %d, dy = %d, degrees = %.17g, spin = %d },"):format(
      a[3], a[4], a[5], a[6], a[7], a[10], a[11])
  end
  support.write(folder .. "/cast.lua", table.concat(lines, "\n") .. "}")
  support.write(folder .. "/flip.lua", support.read "tests/bench/compose/flip.lua")
  support.write(folder .. "/conf.lua", "function love.conf(t) t.modules.audio, t.modules.sound = false, false end")
  support.write(folder .. "/main.lua", support.read "tests/bench/compose/love.lua")
end

-- Those of a list that the variable STAGES names, or all.
function stages.chosen(list)
  local names, chosen = os.getenv "STAGES", {}
  for _, stage in ipairs(list) do
    if not names or (" " .. names .. " "):find(" " .. stage.name .. " ", 1, true) then chosen[#chosen + 1] = stage end
  end
  return chosen
end

-- Writes the stage's folder and returns its path.
function stages.write(stage)
  local folder = stages.folder .. "/" .. stage.name
  local width, height = table.unpack(stage.size or { 1280, 720 })
  local size = width .. "x" .. height
  local art = frames(stage.art, table.unpack(recipes()[stage.art]))
  local backdrop = frames(size, { "-size", size, "gradient:#3060b0-#d0e0a0" }, { "-swirl", "200" })
  local images, actors = { backdrop[1], table.unpack(art) }, cast(stage, #art, width, height)

  local smooth, mirrored = stage.smooth and 1 or 0, stage.mirrored and 1 or 0
  local binary = { ("<i4i4i4i4I4"):pack(#images, #actors, smooth, mirrored, stage.tint or 0) }
  for i, image in ipairs(images) do
    binary[#binary + 1] = ("<i4i4"):pack(image.width, image.height) .. image.rgba
    support.write(("%s/%d.png"):format(folder, i - 1), support.read(image.path))
  end
  for _, actor in ipairs(actors) do binary[#binary + 1] = ("<" .. ("d"):rep(#actor)):pack(table.unpack(actor)) end
  support.write(folder .. "/stage.bin", table.concat(binary))
  if stage.goal then write_scripts(folder, stage, art, actors) end
  return folder
end

return stages
