-- From Lua to the screen: flip.exe beside LÖVE on Mesa's software rasteriser, on the compositor's scenes.
local renderers = require "tests.bench.compose.renderers"
local stages = require "tests.bench.compose.stages"
local support = require "tests.host.support"

local GOAL, COMPARED_TICK = 5, 6
assert(renderers.lib("need_packages", "love", "libgl1-mesa-dri"))

print(("%-16s%10s%s"):format("ms a picture", "LOVE", renderers.PARTS))
for _, stage in ipairs(stages.chosen(stages.headline)) do
  local folder = stages.write(stage)
  local printed = support.output({ "env", "LIBGL_ALWAYS_SOFTWARE=1", "love", ".", COMPARED_TICK }, folder)
  local theirs = assert(tonumber(printed), printed)
  local ours, parts = renderers.play(folder, "flip.lua", 120)
  local picture = support.read(folder .. "/love.raw")
  local rendered = support.render(folder, "flip.lua", "--ticks", COMPARED_TICK):sub(-#picture)
  renderers.check_alike(stage, "LÖVE", rendered, picture)
  print(("%-16s%10.2f%s  %s"):format(stage.name, theirs, parts, renderers.verdict(theirs / ours, GOAL)))
end
print "flip.exe ran under Wine at 60 pictures a second, and LÖVE natively and flat out. The pictures agree."
