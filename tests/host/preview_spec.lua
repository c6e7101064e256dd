local live = require "tests.host.live"
local support = require "tests.host.support"

local folder, flip, place
local function play(files, ...)
  folder = support.folder(files)
  flip = live.flip(folder, ...)
  place = live.place "live"
end
local function expect(color) live.expect_pixel(place, 320, 390, color) end
local function has_panel() return live.pixel(place.x + 3, place.y + 3) ~= live.pixel(place.x + 320, place.y + 390) end
local function expect_panel(wanted) live.wait_for("the panel", function() return has_panel() == wanted end) end

describe("the previewer", function()
  after_each(live.stop_all)
  local SPACE, LEFT, RIGHT, UP, TAB, MINUS, ESCAPE = 0x20, 0x25, 0x27, 0x26, 0x09, 0xBD, 0x1B
  local function expect_title(text)
    live.wait_for(text, function() return (live.poke("live", "title") or ""):find(text, 1, true) end)
  end
  local function sheet(duration)
    local frames = {}
    for x = 0, 2 do frames[x + 1] = ('{"frame":{"x":%d,"y":0,"w":16,"h":16},"duration":%d}'):format(x * 16, duration) end
    return ('{"frames":[%s],"meta":{"image":"art.bmp","frameTags":[{"name":"end","from":1,"to":2}]}}')
      :format(table.concat(frames, ","))
  end
  local ART = support.bmp(48, 16, function(x) return (x // 16 + 1) * 0x110000 end)

  it("zooms small art by a whole number, and pauses, steps, and changes speed, tag and zoom by key", function()
    play({ ["live.json"] = sheet(1e4), ["art.bmp"] = ART }, "live.json")
    assert.same({ 512, 512 }, { place.width, place.height })
    expect "110000"
    live.key("live", SPACE)
    expect_title "frame 1 of 3, 10000 ms"
    live.key("live", LEFT)
    expect "330000"
    live.key("live", TAB)
    expect "220000"
    live.key("live", RIGHT)
    live.key("live", UP)
    expect_title "live.json · end · frame 2 of 2, 10000 ms · speed 2"
    support.write(folder .. "/live.json", sheet(70))
    expect_title "end · frame 2 of 2, 70 ms"
    expect "330000"
    live.key("live", "H")
    expect_panel(true)
    live.key("live", ESCAPE)
    live.key("live", SPACE)
    expect "220000"
    live.key("live", MINUS)
    live.wait_for("a smaller window", function() return live.place("live").width == 384 end)
    live.key("live", ESCAPE)
    assert.equal(0, flip:wait())
  end)

  it("shows a checkerboard through transparency, and plays a file that is dropped on it", function()
    folder = support.folder { ["live2.bmp"] = support.bmp(640, 400, 0x123456),
      ["s/live3.lua"] = 'return { title = "live", size = { 640, 400 }, background = "#654321" }' }
    support.output({ "convert", "-size", "400x400", "xc:none", "live1.png" }, folder)
    flip = live.flip(folder, "live1.png")
    place = live.place "live1"
    live.expect_pixel(place, 2, 2, "999999")
    live.expect_pixel(place, 14, 2, "cccccc")
    live.poke("live", "drop", folder .. "/live2.bmp")
    place = live.place "live2"
    live.expect_pixel(place, 320, 200, "123456")
    live.poke("live", "drop", folder .. "/s/live3.lua")
    live.expect_pixel(place, 320, 200, "654321")
  end)
end)
