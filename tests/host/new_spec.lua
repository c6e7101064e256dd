local json = require "dkjson"
local support = require "tests.host.support"

local function tree(folder) return support.output({ "sh", "-c", "find . -mindepth 1 | sort" }, folder) end

describe("flip new", function()
  it("writes a project that moves, with editor support, and says what to do next", function()
    local folder = support.folder()
    local result = support.flip(folder, "new", "我的 games/first")
    assert.same({ 0, "" }, { result.status, result.err })
    assert.matches('flip "我的 games/first"', result.out, 1, true)

    local project = folder .. "/我的 games/first"
    assert.equal("./.luarc.json\n./assets\n./assets/hero.json\n./assets/hero.png\n./assets/meadow.png\n"
      .. "./flipbook.d.lua\n./main.lua\n", tree(project))
    assert.equal(support.read "scripts/flipbook.d.lua", support.read(project .. "/flipbook.d.lua"))
    assert.equal("Lua 5.4", json.decode(support.read(project .. "/.luarc.json"))["runtime.version"])

    local pictures, size = support.render(project, ".", "--ticks", 5), 768 * 432 * 4
    assert.equal(5 * size, #pictures)
    assert.is_true(pictures:sub(1, size) ~= pictures:sub(-size))
  end)

  it("fills an empty folder, with a project that packs", function()
    local folder = support.folder()
    assert.equal(0, support.flip(folder, "new", ".").status)
    assert.equal(0, support.flip(folder, "pack", ".", "-o", "app.exe").status)
    support.output({ support.wine, folder .. "/app.exe", "--ticks", 2 }, support.folder())
  end)

  for _, case in ipairs {
    { "a folder with a file", "p/notes.txt", "p", "p is in use" },
    { "a folder with only hidden things", "p/.git/HEAD", "p", "p is in use" },
    { "a file", "p", "p", "p is in use" },
    { "a folder inside a file", "p", "p/q", "Windows error" },
    { "a name that no folder can have", "other", "p/q|r", "Windows error" },
  } do
    it("refuses " .. case[1] .. ", and leaves nothing", function()
      local folder = support.folder { [case[2]] = "mine" }
      local before = tree(folder)
      local result = support.flip(folder, "new", case[3])
      assert.is_true(result.status > 0)
      assert.matches(case[4], result.err, 1, true)
      assert.equal(before, tree(folder))
      assert.equal("mine", support.read(folder .. "/" .. case[2]))
    end)
  end
end)
