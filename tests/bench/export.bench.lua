-- Exporting a GIF, beside ffmpeg and ImageMagick on the same files. Times are whole commands, the best of three.
local lfs = require "lfs"
local support = require "tests.host.support"

local FRAMES, SIZE = 200, "480x270"
local PALETTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
local folder = support.folder()

local words = support.words
local function ffmpeg(arguments) return words("ffmpeg -v error -y " .. arguments) end
local function flip(arguments) return { support.wine, support.exe, "render", table.unpack(words(arguments)) } end

-- Seconds, and the peak memory in MB.
local function timed(command, runs)
  local best, peak = math.huge, 0
  for _ = 1, runs or 3 do
    support.output({ "time", "-f", "%e %M", "-o", "time.txt", table.unpack(command) }, folder)
    local seconds, kilobytes = support.read(folder .. "/time.txt"):match "(%S+) (%d+)"
    best, peak = math.min(best, tonumber(seconds)), kilobytes / 1024
  end
  return best, peak
end

-- The signal-to-noise ratio in dB. Blurred, it forgives dither and shows bands.
local function quality(input, output, blurred)
  local prepare = "settb=1/25,setpts=N,format=gbrp" .. (blurred and ",avgblur=2" or "")
  local graph = ("[0]%s[a];[1]%s[b];[a][b]psnr"):format(prepare, prepare)
  local result = support.run({ "ffmpeg", "-i", input, "-i", output, "-lavfi", graph, "-f", "null", "-" }, folder)
  return ("%.4s"):format(assert(result.err:match "average:(%S+)", result.err))
end

local function pictures(name, source)
  lfs.mkdir(folder .. "/" .. name)
  local numbered = name .. "/%03d.png"
  support.output(ffmpeg(("%s -frames:v %d -pix_fmt rgb24 %s"):format(source, FRAMES, numbered)), folder)
  return { flip = name, ffmpeg = numbered, magick = name .. "/*.png" }
end

local function gif(name, size, frames)
  support.output(ffmpeg(("-f lavfi -i testsrc2=s=%s,trim=end_frame=%d -vf %s %s"):format(size, frames, PALETTE, name)),
    folder)
  return { flip = name, ffmpeg = name, magick = name }
end

local function compare(title, input)
  local ours
  print(("\n%-16s %8s %8s %8s %9s %9s %11s"):format(title, "seconds", "x flip", "peak MB", "KB", "PSNR dB",
    "blurred dB"))
  for _, tool in ipairs {
    { "flip", flip(input.flip .. " -o out.gif") },
    { "ffmpeg", ffmpeg(("-i %s -vf %s out.gif"):format(input.ffmpeg, PALETTE)) },
    { "ImageMagick", { "convert", input.magick, "-coalesce", "out.gif" }, 1 },
  } do
    local seconds, peak = timed(tool[2], tool[3])
    ours = ours or seconds
    print(("  %-14s %8.2f %8.1f %8.0f %9.0f %9s %11s"):format(tool[1], seconds, seconds / ours, peak,
      lfs.attributes(folder .. "/out.gif", "size") / 1024, quality(input.ffmpeg, "out.gif"),
      quality(input.ffmpeg, "out.gif", true)))
  end
end

local function scaling()
  print(("\n%-28s %8s %8s"):format("Ten times the job", "seconds", "peak MB"))
  gif("longer.gif", SIZE, FRAMES * 10)
  gif("larger.gif", "1520x854", FRAMES)
  for _, target in ipairs { "out.gif", "out.apng" } do
    for _, input in ipairs { "usual.gif", "longer.gif", "larger.gif" } do
      print(("  %-26s %8.2f %8.0f"):format(input .. " to " .. target, timed(flip(input .. " -o " .. target))))
    end
  end
end

print(("%d pictures of %s. ImageMagick runs once, and without the slower -layers Optimize."):format(FRAMES, SIZE))
assert(lfs.link(support.root .. "/assets/walk", folder .. "/walk", true))
compare("Flat art", pictures("flat", "-stream_loop -1 -i walk/man%d.bmp -vf crop=480:270:80:150"))
compare("A GIF again", gif("usual.gif", SIZE, FRAMES))
compare("Fine detail", pictures("detail", "-f lavfi -i mandelbrot=s=" .. SIZE))
compare("Gradients", pictures("gradient", "-f lavfi -i color=s=" .. SIZE
  .. ",format=gbrp,geq=r=40+Y/4+N/2:g=90+Y/5+X/30:b=200+Y/9-N/2"))
scaling()
support.output { "rm", "-r", folder }
