local support = require "tests.host.support"

local pages = {}
for page in support.output({ "sh", "-c", "ls *.md docs/*.md" }):gmatch "%S+" do pages[#pages + 1] = page end

describe("the manual", function()
  for _, page in ipairs(pages) do
    local number = 0
    for code in support.read(page):gmatch "```lua\n(.-)```" do
      number = number + 1
      it(("%s: script %d draws a picture"):format(page, number), function()
        local rgba = support.render(support.folder { ["main.lua"] = code }, ".", "--ticks", 3, "--mod",
          support.root .. "/assets")
        assert.is_true(#rgba > 0 and rgba ~= rgba:sub(1, 4):rep(#rgba // 4))
      end)
    end
  end

  it("links only to files that exist", function()
    for _, page in ipairs(pages) do
      for target in support.read(page):gmatch "%]%(([^)#:]+)[)#]" do
        assert(io.open((page:match ".*/" or "") .. target)):close()
      end
    end
  end)

  it("names every function and field of the editor's definitions in the Lua reference", function()
    local reference, definitions = support.read "docs/lua.md", support.read "scripts/flipbook.d.lua"
    for name in definitions:gmatch "\nfunction ([%w_.]+)" do assert.matches("`" .. name .. "(", reference, 1, true) end
    for name in definitions:gmatch "@field ([%w_]+)" do assert.matches("[`.: ]" .. name .. "[`( ,]", reference) end
  end)
end)
