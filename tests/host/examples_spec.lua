local live = require "tests.host.live"
local support = require "tests.host.support"

local WM_KEYDOWN, VK_ESCAPE, VK_LEFT = 0x100, 0x1B, 0x25

-- Splits a render into its pictures, each with its `rgba` and a method `at(x, y)`.
local function render(source, width, height, ...)
  local rgba, size, pictures = support.render(support.root, source, ...), width * height * 4, {}
  assert.equal(0, #rgba % size)
  for i = 1, #rgba // size do
    pictures[i] = {
      rgba = rgba:sub((i - 1) * size + 1, i * size),
      at = function(self, x, y) return support.pixel(self.rgba, width, x, y) end,
    }
  end
  return pictures
end

-- The pixels inside a rectangle, as bytes.
local function crop(picture, width, left, top, right, bottom)
  local rows = {}
  for y = top, bottom - 1 do
    rows[#rows + 1] = picture.rgba:sub((y * width + left) * 4 + 1, (y * width + right) * 4)
  end
  return table.concat(rows)
end

local function distinct(pictures, part)
  local seen, count = {}, 0
  for _, picture in ipairs(pictures) do
    local bytes = part and part(picture) or picture.rgba
    if not seen[bytes] then seen[bytes], count = true, count + 1 end
  end
  return count
end

local function channel(pixel, index) return tonumber(pixel:sub(2 * index - 1, 2 * index), 16) end

describe("the example", function()
  after_each(live.stop_all)

  for _, skin in ipairs {
    { name = "walk", options = {}, bright = true },
    { name = "night mod", options = { "--mod", "scripts/mods/night" }, bright = false },
  } do
    it(skin.name .. " shows seven poses and a counter on a scene that stands still", function()
      local pictures = render("scripts/walk.lua", 640, 480, table.unpack(skin.options))
      local function versions(...)
        local box = { ... }
        return distinct(pictures, function(picture) return crop(picture, 640, table.unpack(box)) end)
      end
      assert.equal(7, #pictures)
      assert.equal(7, versions(175, 130, 435, 440))
      assert.equal(7, versions(0, 0, 300, 50))
      assert.same({ 1, 1, 1, 1 }, {
        versions(0, 50, 640, 130), versions(0, 440, 640, 480), versions(0, 50, 175, 480), versions(435, 0, 640, 480),
      })
      assert.equal(skin.bright, channel(pictures[1]:at(320, 60), 3) > 160)
    end)
  end

  it("hero idles, and is mirrored when he faces left", function()
    local right = render("scripts/hero.lua", 768, 432, "--ticks", 32)
    local left = render("scripts/hero.lua", 768, 432, "--ticks", 1, "--set", "facing=-1")[1]
    assert.equal(2, distinct(right))
    assert.equal("ffffffff", right[1]:at(418, 306)) -- the blade
    assert.equal("ffffffff", left:at(350, 306))
    assert.not_equal("ffffffff", left:at(418, 306))
  end)

  it("hero turns and walks to the edge while a key is held", function()
    live.flip(support.root, "scripts/hero.lua", "--set", "x=20")
    local place = live.place "Hero"
    live.expect_pixel(place, 178, 306, "ffffff")
    live.poke("Hero", "post", WM_KEYDOWN, VK_LEFT, 1)
    live.expect_pixel(place, 30, 306, "ffffff")
  end)

  it("clock draws white digits on nothing", function()
    local picture = render("scripts/clock.lua", 380, 150, "--ticks", 1)[1]
    assert.equal(0, channel(picture:at(0, 0), 4))
    assert.truthy(crop(picture, 380, 0, 0, 380, 90):find(("\255"):rep(16), 1, true))
  end)

  it("clock counts down a second at a time, and stops", function()
    local pictures = render("scripts/clock.lua", 380, 150, "--ticks", 16, "--set", "minutes=0.05")
    assert.equal(4, distinct(pictures))
    assert.same({ "ffc940ff", "ffc940ff" }, { pictures[1]:at(40, 100), pictures[1]:at(340, 100) })
    assert.same({ "ffc940ff", "1c1f3aff" }, { pictures[5]:at(40, 100), pictures[5]:at(340, 100) })
    assert.equal("1c1f3aff", pictures[16]:at(40, 100))
  end)

  it("particles moves sparks over the sky on every tick, and leaves the sea alone", function()
    local pictures = render("scripts/particles.lua", 960, 540, "--ticks", 12)
    assert.equal(12, distinct(pictures))
    assert.equal(1, distinct(pictures, function(picture) return crop(picture, 960, 0, 440, 960, 540) end))
  end)

  it("pet has soft edges, and paddles, stands and walks", function()
    local pictures = render("scripts/pet.lua", 128, 128, "--ticks", 150)
    local alphas = {}
    for x = 0, 127 do alphas[#alphas + 1] = pictures[1]:at(x, 40):sub(7) end
    assert.matches("^00 .* [1-9a-e]%x .* ff .* 00$", table.concat(alphas, " "))
    assert.equal(8 + 16 + 6, distinct(pictures))
  end)

  it("pet lands on the bottom of the screen, and walks along it", function()
    live.flip(support.root, "scripts/pet.lua", "--set", "fall_speed=20")
    local bottom = tonumber(support.output({ "xdotool", "getdisplaygeometry" }):match " (%d+)")
    local landed = live.wait_for("the landing", function()
      local place = live.place "Pet"
      return place.y + place.height == bottom and place
    end)
    local later = live.wait_for("a step", function()
      local place = live.place "Pet"
      return place.x ~= landed.x and place
    end)
    assert.equal(landed.y, later.y)
  end)

  it("kiosk holds a slide for one tick, then fades to the next", function()
    local pictures = render("scripts/kiosk.lua", 1280, 720, "--ticks", 28)
    local slides = render("assets/slides", 1280, 720)
    assert.equal(3, distinct(slides))
    assert.is_true(pictures[1].rgba == slides[1].rgba)
    for index = 1, 3 do
      local from, to = channel(slides[1]:at(100, 250), index), channel(slides[2]:at(100, 250), index)
      assert.near((from + to) / 2, channel(pictures[27]:at(100, 250), index), 1.5)
    end
  end)

  it("kiosk ends on Escape", function()
    local flip = live.flip(support.root, "scripts/kiosk.lua")
    live.place "Kiosk"
    live.poke("Kiosk", "post", WM_KEYDOWN, VK_ESCAPE, 1)
    assert.equal(0, flip:wait())
    assert.equal("", flip:err())
  end)

  it("spinner turns through 24 pictures", function()
    assert.equal(24, distinct(render("assets/spinner.gif", 160, 160)))
  end)
end)
