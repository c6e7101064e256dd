-- What scripts cost: a call, a reload, and what a thousand reloads leave behind.
local live = require "tests.host.live"
local measure = require "tests.bench.measure"
local support = require "tests.host.support"

local CALLS = 20000

-- Nanoseconds for one turn of a loop in `draw`.
local function call_time(statement)
  local folder = support.folder { ["main.lua"] = ([[local clip, draw, empty = flip.load "hero.json", flip.draw, rawequal
    local options = { opacity = 0.5, flip_x = true }
    return { draw = function(t) for i = 1, %d do %s end end }]]):format(CALLS, statement) }
  support.output({ support.wine, support.exe, "check", ".", "--mod", support.root .. "/assets", "--trace", "t.tsv" },
    folder)
  local times = {}
  for i, row in ipairs(live.trace(folder .. "/t.tsv")) do times[i] = row.script_ms * 1e6 / CALLS end
  return measure.median(times)
end

local empty = call_time "empty(clip, i & 511, i >> 6)"
print(("A C function that only compares two values: %.0f ns a call"):format(empty))
for _, statement in ipairs { "draw(clip, i & 511, i >> 6)", "draw(clip, i & 511, i >> 6, options)",
  "draw(clip, i & 511, i >> 6, { frame = i })", 'flip.rect(i & 511, i >> 6, 4, 4, "#ff8000")',
  'flip.text("Score", i & 511, i >> 6)' } do
  local time = call_time(statement)
  print(("  %-46s %4.0f ns  %4.1fx"):format(statement, time, time / empty))
end

local function version(color)
  return ([[local hero = flip.load "hero.json"
    return { title = "saved", frames = "walk", interval = 1000,
      draw = function() flip.draw(hero, 9, 9) flip.rect(0, 0, 9, 9, "#%s") end }]]):format(color)
end
local folder = support.folder { ["main.lua"] = version "000001" }
live.flip(folder, ".", "--mod", support.root .. "/assets")
local place, delays = live.place "saved", {}
local sampler = live.start { "build/native/sample", place.x + 4, place.y + 4, 20000 }
sampler:expect "000001"
for i = 2, 41 do
  local color, saved = ("%06x"):format(i), live.now()
  support.write(folder .. "/main.lua", version(color))
  delays[#delays + 1] = live.wait_for(color, function() return sampler:out():match("(%S+) " .. color) end) - saved
  live.sleep(0.1)
end
live.stop_all()
print(("Save to screen: median %.0f ms, worst %.0f ms of %d"):format(measure.median(delays),
  measure.percentile(delays, 100), #delays))

support.build "script_costs"
io.write(support.output { support.wine, "build/tests/script_costs.exe", support.folder() })
