-- Builds the renderers that are available here, times them, and checks that their pictures agree.
local lfs = require "lfs"
local measure = require "tests.bench.measure"
local stages = require "tests.bench.compose.stages"
local support = require "tests.host.support"

local renderers = {}
local ROUNDS, MILLISECONDS = 3, 200
local sources = support.root .. "/tests/bench/compose/"

function renderers.lib(...)
  return os.execute(support.command { "bash", "-c", '. tools/lib.sh && "$@"', "bench", ... })
end

local function native(name, prefix, include, library)
  local program = stages.folder .. "/" .. name
  support.output { "mkdir", "-p", stages.folder }
  support.output { "clang", "-O2", sources .. "stage.c", sources .. "native/" .. name .. ".c", "-o", program,
    "-I" .. prefix .. include, "-L" .. prefix .. "/lib", "-Wl,-rpath," .. prefix .. "/lib", "-l" .. library, "-lm" }
  return { program }
end

local function conda_or_debian(package, debian)
  if renderers.lib("need_conda", package) then return support.root .. "/build/conda/" .. package, true end
  assert(renderers.lib("need_packages", debian))
  return "/usr", false
end

local function windows(name)
  support.build(name)
  local build = support.root .. "/build/"
  return { "env", "WINEPATH=" .. build .. "bin", support.wine, build .. "tests/" .. name .. ".exe" }
end

-- Flipbook, then its peers. `cannot` names a stage's option that one does not draw.
function renderers.find()
  local pixman = conda_or_debian("pixman", "libpixman-1-dev")
  local sdl, is_sdl3 = conda_or_debian("sdl3", "libsdl2-dev")
  local list = {
    { name = "Flipbook", command = windows "compose_flipbook" },
    { name = "pixman", command = native("pixman", pixman, "/include/pixman-1", "pixman-1") },
    { name = is_sdl3 and "SDL3" or "SDL2", command = native("sdl", sdl, "/include", is_sdl3 and "SDL3" or "SDL2"),
      cannot = "glide" },
    { name = "GDI", command = windows "compose_gdi", cannot = "smooth" },
  }
  for _, prefix in ipairs { os.getenv "BLEND2D_DIR" or "/usr/local", "/usr" } do
    if lfs.attributes(prefix .. "/include/blend2d/blend2d.h") then
      local command = native("blend2d", prefix, "/include", "blend2d")
      list[#list + 1] = { name = "Blend2D", command = command, settings = { 0, 2 } }
      return list
    end
  end
  print "Blend2D is not installed; BLEND2D_DIR names its prefix."
  return list
end

-- Holds down the mean difference of a colour channel, over a sample of pixels. Filters and rounding vary between
-- renderers, but missing or misplaced sprites differ far more.
function renderers.check_alike(stage, name, ours, theirs)
  assert(#ours == #theirs, "the pictures' sizes differ")
  local sum, count = 0, 0
  for i = 1, #ours, 4 * 37 do
    for k = i, i + 2 do sum, count = sum + math.abs(ours:byte(k) - theirs:byte(k)), count + 1 end
  end
  local tolerance = (stage.smooth and 6 or 1.5) * math.min(stage.count / 100, 1)
  assert(sum / count <= tolerance, ("%s: %s's picture differs by %.3f"):format(stage.name, name, sum / count))
end

local function time_once(renderer, folder, setting)
  local words = { table.unpack(renderer.command) }
  for _, word in ipairs { "stage.bin", renderer.name .. ".raw", MILLISECONDS, setting } do words[#words + 1] = word end
  return assert(tonumber(support.output(words, folder)))
end

-- Milliseconds a picture, by renderer's name: the median of rounds that take turns, at its best setting.
local function time_all(list, stage)
  local folder, runs, times = stages.write(stage), {}, {}
  for i, renderer in ipairs(list) do
    if i == 1 or not (stage.alone or stage[renderer.cannot]) then
      for _, setting in ipairs(renderer.settings or { 0 }) do
        runs[#runs + 1] = { renderer = renderer, setting = setting }
      end
    end
  end
  for round = 1, stage.goal and ROUNDS or 1 do
    for _, run in ipairs(runs) do run[round] = time_once(run.renderer, folder, run.setting) end
  end
  local ours = support.read(folder .. "/Flipbook.raw")
  for _, run in ipairs(runs) do
    local name = run.renderer.name
    renderers.check_alike(stage, name, ours, support.read(("%s/%s.raw"):format(folder, name)))
    times[name] = math.min(times[name] or math.huge, measure.median(run))
  end
  return times
end

function renderers.verdict(ratio, goal)
  return ("%.1fx (%gx: %s)"):format(ratio, goal, ratio >= goal and "met" or "MISSED")
end

-- Prints a row for each stage, and returns the geometric mean of Flipbook's lead over the fastest peer.
function renderers.compare(list_of_stages)
  local list, logarithms, count = renderers.find(), 0, 0
  io.write(("%-16s"):format "ms a picture")
  for _, renderer in ipairs(list) do io.write(("%10s"):format(renderer.name)) end
  print "  over the fastest peer"
  for _, stage in ipairs(list_of_stages) do
    local times, fastest = time_all(list, stage), math.huge
    io.write(("%-16s"):format(stage.name))
    for i, renderer in ipairs(list) do
      local time = times[renderer.name]
      io.write(time and ("%10.3f"):format(time) or ("%10s"):format "-")
      if i > 1 and time then fastest = math.min(fastest, time) end
    end
    if not stage.alone then
      local ratio = fastest / times.Flipbook
      logarithms, count = logarithms + math.log(ratio), count + 1
      io.write("  ", stage.goal and renderers.verdict(ratio, stage.goal) or ("%.1fx"):format(ratio))
    end
    local goal = stage.over_pixman
    print(goal and ", over pixman " .. renderers.verdict(times.pixman / times.Flipbook, goal) or "")
  end
  print(("Flipbook and GDI ran under Wine, the others natively. The pictures agree. Art: %s."):format(stages.art))
  return math.exp(logarithms / math.max(count, 1))
end

-- The Xvfb that tools/bench started beside this program.
local function x_server()
  local parent = support.read("/proc/self/status"):match "PPid:%s*(%d+)"
  return assert(tonumber(support.output { "pgrep", "-P", parent, "Xvfb" }))
end

renderers.PARTS = ("%10s%10s%10s%10s%10s"):format("flip.exe", "script", "compose", "present", "X server")

-- Plays a script in a window, and returns the milliseconds that a picture took, then a row under PARTS. It plays at the
-- script's own pace, because Wine sends pictures to the X server only while a program waits.
function renderers.play(folder, script, ticks)
  local server = x_server()
  local before = measure.cpu(server)
  support.output({ support.wine, support.exe, script, "--ticks", ticks, "--trace", "trace.tsv" }, folder)
  local serving = (measure.cpu(server) - before) / ticks
  local totals, scripts, composes, presents = {}, {}, {}, {}
  for a, b, c in support.read(folder .. "/trace.tsv"):gmatch "\n%d+\t%S+\t%S+\t(%S+)\t(%S+)\t(%S+)" do
    local row = #totals + 1
    totals[row], scripts[row], composes[row], presents[row] = a + b + c, tonumber(a), tonumber(b), tonumber(c)
  end
  local total = measure.median(totals) + serving
  return total, ("%10.2f"):rep(5):format(total, measure.median(scripts), measure.median(composes),
    measure.median(presents), serving)
end

return renderers
