local live = require "tests.host.live"
local support = require "tests.host.support"

local ANY = "" -- the title starts with the status, so the window is taken as the only one
local folder, flip, place
local function play(files, ...)
  folder = support.folder(files)
  flip = live.flip(folder, ...)
  place = live.place(ANY)
end
local function expect(color) live.expect_pixel(place, 320, 390, color) end

describe("the previewer", function()
  after_each(live.stop_all)
  local SPACE, LEFT, RIGHT, UP, TAB, PLUS, MINUS, ESCAPE = 0x20, 0x25, 0x27, 0x26, 0x09, 0xBB, 0xBD, 0x1B
  local F5 = 0x74
  local function expect_title(text)
    live.wait_for(text, function() return live.poke(ANY, "title") == text end)
  end
  local function expect_width(width)
    live.wait_for("a width of " .. width, function() return live.place(ANY).width == width end)
  end
  local function sheet(duration)
    local frames = {}
    for x = 0, 2 do
      frames[x + 1] = ('{"frame":{"x":%d,"y":0,"w":16,"h":16},"duration":%d}'):format(x * 16, duration)
    end
    return ('{"frames":[%s],"meta":{"image":"art.bmp","frameTags":[{"name":"end","from":1,"to":2}]}}')
      :format(table.concat(frames, ","))
  end
  local ART = support.bmp(48, 16, function(x) return (x // 16 + 1) * 0x110000 end)

  it("zooms small art by a whole number, and pauses, steps, and changes speed, tag and zoom by key", function()
    play({ ["live.json"] = sheet(1e4), ["art.bmp"] = ART }, "live.json")
    assert.same({ 512, 512 }, { place.width, place.height })
    expect "110000"
    expect_title "live.json · H for help"
    live.key(ANY, SPACE)
    expect_title "1/3 · 10000 ms · live.json"
    live.key(ANY, LEFT)
    expect "330000"
    live.key(ANY, TAB)
    expect "220000"
    live.key(ANY, RIGHT)
    live.key(ANY, UP)
    expect_title "2/2 · 10000 ms · speed 2 · end · live.json"
    support.write(folder .. "/live.json", sheet(70))
    expect_title "2/2 · 70 ms · speed 2 · end · live.json"
    expect "330000"
    live.key(ANY, "H")
    live.expect_panel(place, true)
    live.key(ANY, ESCAPE)
    live.key(ANY, SPACE)
    expect "220000"
    live.key(ANY, MINUS)
    expect_width(384)
    live.key(ANY, ESCAPE)
    assert.equal(0, flip:wait())
  end)

  it("plays an animation again on a save, if it had ended", function()
    local function once(first)
      return (sheet(20):gsub(":20}", ":" .. first .. "}", 1):gsub('"from":1', '"repeat":1,"from":0'))
    end
    play({ ["live.json"] = once(1), ["art.bmp"] = ART }, "live.json", "--tag", "end")
    expect "330000"
    live.sleep(0.3) -- the last frame's own time
    support.write(folder .. "/live.json", once(1e5))
    expect "110000"
  end)

  it("starts on the tag that --tag names", function()
    play({ ["live.json"] = sheet(1e4), ["art.bmp"] = ART }, "live.json", "--tag", "end")
    expect "220000"
    live.key(ANY, RIGHT)
    expect "330000"
    live.key(ANY, F5)
    expect "220000"
    live.key(ANY, TAB)
    expect "110000"
  end)

  it("zooms from the scale that a resized window shows", function()
    play({ ["live.bmp"] = support.bmp(100, 100, 0x110000) }, "live.bmp")
    for _, case in ipairs { { 450, MINUS, 300 }, { 150, PLUS, 200 }, { 650, PLUS, 800 } } do
      live.key(ANY, "0")
      expect_width(400)
      live.poke(ANY, "size", case[1], case[1])
      live.expect_pixel(live.place(ANY), case[1] // 100 * 100 - 1, case[1] // 100 * 100 - 1, "110000")
      live.key(ANY, case[2])
      expect_width(case[3])
    end
  end)

  it("adds up the small turns of a touchpad", function()
    play({ ["live.bmp"] = support.bmp(100, 100, 0x110000) }, "live.bmp")
    for _ = 1, 5 do live.poke(ANY, "post", 0x20A, -30 << 16, 0) end
    live.key(ANY, SPACE)
    expect_title "1/1 · 100 ms · live.bmp"
    expect_width(300)
  end)

  it("goes on under the message about a bad drop, until the next key", function()
    play({ ["live.json"] = sheet(1e4), ["art.bmp"] = ART, ["cut.bmp"] = "BM", ["a.psd"] = "8BPS" }, "live.json")
    live.poke(ANY, "drop", folder .. "/cut.bmp")
    expect_width(640)
    live.key(ANY, RIGHT)
    expect_width(512)
    place = live.place(ANY)
    expect "220000"
    live.expect_panel(place, false)
    live.poke(ANY, "drop", folder .. "/a.psd")
    expect_width(640)
    live.key(ANY, ESCAPE)
    expect_width(512)
    live.key(ANY, ESCAPE)
    assert.equal(0, flip:wait())
  end)

  it("plays files that are dropped together as one source", function()
    play({ ["live.json"] = sheet(1e4), ["art.bmp"] = ART, ["f2.bmp"] = support.bmp(512, 512, 0x002200),
      ["f10.bmp"] = support.bmp(512, 512, 0x001000) }, "f10.bmp")
    live.poke(ANY, "drop", ("%s/f10.bmp|%s/f2.bmp"):format(folder, folder))
    expect_title "f*.bmp · H for help"
    expect "002200"
    expect "001000"
    live.poke(ANY, "drop", ("%s/live.json|%s/art.bmp"):format(folder, folder))
    expect_title "live.json · H for help"
    expect "110000"
  end)

  it("closes on Esc after a broken script is dropped", function()
    play({ ["live.bmp"] = ART, ["bad.lua"] = "return {" }, "live.bmp")
    live.poke(ANY, "drop", folder .. "/bad.lua")
    flip:expect "bad.lua:1:"
    live.key(ANY, ESCAPE)
    assert.equal(1, flip:wait())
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
