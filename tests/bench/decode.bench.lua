-- Decoding long GIFs beside ffmpeg and ImageMagick, and playing long runs of 1080p files. Times are whole commands.
local lfs = require "lfs"
local support = require "tests.host.support"

local PALETTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
local folder = support.folder()

local function flip(...) return { support.wine, support.exe, ... } end
local function ffmpeg(...) return { "ffmpeg", "-v", "error", "-y", ... } end

-- The best seconds of `runs`, and the peak memory in MB.
local function timed(command, runs)
  local best, peak = math.huge, 0
  for _ = 1, runs do
    support.output({ "time", "-f", "%e %M", "-o", "time.txt", table.unpack(command) }, folder)
    local seconds, kilobytes = support.read(folder .. "/time.txt"):match "(%S+) (%d+)"
    best, peak = math.min(best, tonumber(seconds)), math.max(peak, kilobytes / 1024)
  end
  return best, peak
end

local function compare(title, file, with_magick)
  local ours
  print(("\n%-36s %8s %8s %8s"):format(title, "seconds", "x flip", "peak MB"))
  for _, tool in ipairs {
    { "flip check", flip("check", file), 3 },
    { "ffmpeg", ffmpeg("-i", file, "-f", "null", "-"), 3 },
    with_magick and { "ImageMagick", { "convert", file, "-coalesce", "null:" }, 1 } or nil,
  } do
    local seconds, peak = timed(tool[2], tool[3])
    ours = ours or seconds
    print(("  %-34s %8.2f %8.1f %8.0f"):format(tool[1], seconds, seconds / ours, peak))
  end
end

-- Makes a GIF of 200 frames and one of 2,000. Debian's limits on ImageMagick's memory refuse the longer.
local function gifs(title, ...)
  local command = ffmpeg(...)
  command[#command + 1] = "usual.gif"
  support.output(command, folder)
  local usual = support.read(folder .. "/usual.gif")
  local first_frame = usual:find("!\249\4", 13 + 768, true) -- past the palette
  support.write(folder .. "/long.gif", usual:sub(1, -2) .. usual:sub(first_frame, -2):rep(9) .. ";")
  compare(title .. ", 200 frames", "usual.gif", true)
  compare(title .. ", 2,000 frames", "long.gif")
end

local function runs(ending)
  local picture = folder .. "/picture." .. ending
  support.output(ffmpeg("-f", "lavfi", "-i", "mandelbrot=s=1920x1080", "-frames:v", 1, picture), folder)
  for _, count in ipairs { 10, 1000 } do
    local name = ending .. count
    lfs.mkdir(folder .. "/" .. name)
    for i = 1, count do assert(lfs.link(picture, ("%s/%s/%d.%s"):format(folder, name, i, ending))) end
    local first = timed(flip("check", name, "--ticks", 1), 5)
    local seconds, peak = timed(flip("check", name), 1)
    print(("  %-34s %8.2f %8.1f %8.0f"):format(count .. " x " .. ending, first, seconds / count * 1000, peak))
  end
end

print "GIFs of 480x270. ffmpeg and flip give the best of three runs."
gifs("Flat art", "-stream_loop", -1, "-i", support.root .. "/assets/walk/man%d.bmp", "-vf",
  "trim=end_frame=200,crop=480:270:80:150," .. PALETTE)
gifs("Dithered video", "-f", "lavfi", "-i", "mandelbrot=s=480x270,trim=end_frame=200", "-vf", PALETTE)
print(("\n%-36s %8s %8s %8s"):format("Folders of 1080p", "first, s", "ms each", "peak MB"))
runs "png"
runs "jpg"
support.output { "rm", "-r", folder }
