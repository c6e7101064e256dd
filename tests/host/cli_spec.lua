local support = require "tests.host.support"

describe("the command line", function()
  local folder
  before_each(function()
    folder = support.folder { ["a.bmp"] = support.bmp(2, 2, 0xff0000),
      ["free.lua"] = "print 'hi' return { size = { 1, 1 } }" }
  end)

  it("prints its help and version", function()
    local help = support.flip(folder, "render", "--help")
    assert.same({ 0, "" }, { help.status, help.err })
    assert.matches("flip render SOURCE -o OUT", help.out, 1, true)
    local version = support.read("engine/include/flipbook.h"):match 'FLIP_VERSION "(.-)"'
    assert.equal("Flipbook " .. version .. "\n", support.flip(folder, "--version").out)
  end)

  for call, message in pairs {
    ["--bogus"] = "unknown option '--bogus'",
    ["rendr a.bmp"] = "'rendr' is not a command",
    ["render"] = "needs a SOURCE",
    ["render a.bmp"] = "needs -o",
    ["render a.bmp -o"] = "-o needs a value",
    ["render a.bmp -o x.avi"] = "x.avi",
    ["render free.lua -o x.gif"] = "needs --ticks",
    ["check a.bmp a.bmp"] = "takes one name",
    ["check a.bmp --ticks 0"] = "whole number",
    ["check a.bmp --ticks 1.5"] = "whole number",
    ["check a.bmp --set x"] = "KEY=VALUE",
    ["check a.bmp --mod gone"] = "gone: no such folder",
    ["check a.bmp --trace A.BMP"] = "would overwrite an input",
    ["info a.bmp --ticks 1"] = "does not take --ticks",
  } do
    it("gives status 2 for " .. call, function()
      local result = support.flip(folder, table.unpack(support.words(call)))
      assert.matches(message, result.err, 1, true)
      assert.equal(2, result.status)
      assert.equal(support.bmp(2, 2, 0xff0000), support.read(folder .. "/a.bmp"))
    end)
  end

  it("does not write over a frame that it has not read", function()
    support.write(folder .. "/list.lua", 'return { frames = { "a.bmp", "f1.png" } }')
    support.write(folder .. "/f1.png", "mine")
    for _, call in ipairs { { "render", "-o", "f%d.png" }, { "check", "--trace", "f1.png" } } do
      local result = support.flip(folder, call[1], "list.lua", "--ticks", 1, call[2], call[3])
      assert.matches("input", result.err)
      assert.equal("mine", support.read(folder .. "/f1.png"))
    end
  end)

  it("keeps a script's prints out of raw pictures", function()
    assert.same({ status = 0, out = ("\0"):rep(8), err = "hi\n" },
      support.flip(folder, "render", "free.lua", "-o", "-", "--ticks=2"))
  end)

  it("checks 100 ticks of a script with no fixed frames, and paints only what changes", function()
    support.write(folder .. "/move.lua", [[return { size = { 1920, 1080 }, background = "#000000",
      draw = function(t) flip.rect(math.min(t.count, 50), 9, 20, 20, "#ffffff") end }]])
    assert.equal(0, support.flip(folder, "check", "move.lua", "--trace", "t.tsv").status)
    local painted = {}
    for pixels in support.read(folder .. "/t.tsv"):gmatch "(%d+)\n" do painted[#painted + 1] = tonumber(pixels) end
    assert.same({ 100, 1920 * 1080, 0 }, { #painted, painted[1], painted[100] })
    assert.is_true(painted[2] >= 40 and painted[2] < 10000)
  end)
end)
