-- Other sizes, counts and options through the DLL, then features through flip.exe. STAGES="a b" picks by name.
local renderers = require "tests.bench.compose.renderers"
local stages = require "tests.bench.compose.stages"
local support = require "tests.host.support"

local chosen = stages.chosen(stages.wide)
if #chosen > 0 then renderers.compare(chosen) end

local function scrolling(keys)
  return keys .. [[, draw = function(t) flip.draw(flip.load "0.png", -(t.count % 600), 0) end]]
end

local function texts(words)
  return ([[size = { 1280, 720 }, draw = function(t)
    for i = 1, 500 do flip.text(%s, (i * 97 + t.count) %% 1200, i * 53 %% 700) end end]]):format(words)
end

local features = {
  { name = "one-text", keys = [[size = { 1280, 720 }, text = function(t) return "picture " .. t.count end]] },
  { name = "500-texts", keys = texts [["label " .. i]] },
  { name = "500-new-texts", keys = texts [[tostring(i + t.count * 500)]] },
  { name = "100k-rects", keys = [[size = { 1280, 720 }, draw = function(t)
    for i = 1, 100000 do flip.rect((i * 97 + t.count) % 1280, i * 53 % 719, 3, 3, "#ff804080") end end]] },
  { name = "clip", keys = [[frames = { "0.png", "other.png" }]] },
  { name = "clip-shrunk", keys = [[frames = { "0.png", "other.png" }, size = { 500, 280 }]] },
  { name = "clip-enlarged", keys = [[frames = { "0.png", "other.png" }, size = { 1820, 1024 }]] },
  { name = "zoom-3", keys = scrolling "size = { 600, 340 }, window = { zoom = 3 }" },
  { name = "zoom-2.7", keys = scrolling "size = { 660, 380 }, window = { zoom = 2.7 }" },
  { name = "zoom-0.3", keys = scrolling "size = { 1280, 720 }, window = { zoom = 0.3 }" },
  { name = "transparent", keys = [[size = { 512, 512 }, window = { transparent = true },
    draw = function(t) flip.draw(flip.load "1.png", t.count % 100, 50) end]] },
}

features = stages.chosen(features)
if #features == 0 then return end
local folder = stages.write { name = "features", art = "huge", count = 0 }
support.output({ "convert", "0.png", "-negate", "other.png" }, folder)
print(("\n%-16s%s"):format("ms a picture", renderers.PARTS))
for _, feature in ipairs(features) do
  support.write(folder .. "/feature.lua", ("return { interval = 1000 / 60, %s }"):format(feature.keys))
  print(("%-16s%s"):format(feature.name, select(2, renderers.play(folder, "feature.lua", 60))))
end
