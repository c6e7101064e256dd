-- What Linux knows of a running Wine program, and the arithmetic that benchmarks share.
local lfs = require "lfs"
local support = require "tests.host.support"

local measure = {}

local function sum_over_threads(pid, file, pattern)
  local total = 0
  for thread in lfs.dir(("/proc/%d/task"):format(pid)) do
    local text = tonumber(thread) and support.read(("/proc/%d/task/%s/%s"):format(pid, thread, file))
    total = total + (text and tonumber(text:match(pattern)) or 0)
  end
  return total
end

-- The wineserver of our prefix.
function measure.wineserver()
  for pid in support.output({ "pgrep", "wineserver" }):gmatch "%d+" do
    local environment = support.read("/proc/" .. pid .. "/environ") or ""
    if environment:find("WINEPREFIX=" .. os.getenv "WINEPREFIX" .. "\0", 1, true) then return tonumber(pid) end
  end
  error "no wineserver"
end

-- Milliseconds of CPU so far, over the threads that are alive.
function measure.cpu(pid) return sum_over_threads(pid, "schedstat", "^%d+") / 1e6 end

-- How often its threads have slept so far.
function measure.wakeups(pid) return sum_over_threads(pid, "status", "\nvoluntary_ctxt_switches:%s*(%d+)") end

-- "VmHWM" (the peak) or "VmRSS", in MB.
function measure.memory(pid, field)
  return tonumber(support.read(("/proc/%d/status"):format(pid)):match(field .. ":%s*(%d+)")) / 1024
end

-- The share of one core, in percent, that a program and the wineserver use during `seconds`.
function measure.load(pid, seconds)
  local server = measure.wineserver()
  local before = measure.cpu(pid) + measure.cpu(server)
  require("system").sleep(seconds)
  return (measure.cpu(pid) + measure.cpu(server) - before) / seconds / 10
end

function measure.percentile(values, percent)
  local sorted = table.move(values, 1, #values, 1, {})
  table.sort(sorted)
  return sorted[math.max(1, math.ceil(#sorted * percent / 100))]
end

function measure.median(values) return measure.percentile(values, 50) end

return measure
