-- However an export or a pack ends, each name holds the earlier file or the whole new one.
local lfs = require "lfs"
local live = require "tests.host.live"
local support = require "tests.host.support"

local KILLS, FILLINGS, PAGE = 25, 20, 4096
local small_disk = os.getenv "FLIP_SMALL_DISK"
local source = support.root .. "/scripts/walk.lua"

local function contents(folder)
  local files = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." and name ~= "filler" then files[name] = support.read(folder .. "/" .. name) end
  end
  return files
end

for _, call in ipairs { { "render", "a.gif" }, { "render", "a.apng" }, { "render", "a%d.png" }, { "pack", "a.exe" } } do
  describe(("flip %s -o %s"):format(table.unpack(call)), function()
    local words = { support.wine, support.exe, call[1], source, "-o", call[2] }
    local reference, began = support.folder(), live.now()
    support.output(words, reference)
    local duration, whole = live.now() - began, contents(reference)

    local function put_earlier_files(folder)
      for name in pairs(whole) do support.write(folder .. "/" .. name, "earlier") end
      return folder
    end

    -- Returns how many files are new, how many are not, and how many others were left.
    local function check(folder)
      local files, new, earlier, strays = contents(folder), 0, 0, 0
      for name in pairs(files) do strays = strays + (whole[name] and 0 or 1) end
      for name, bytes in pairs(whole) do
        assert(files[name] == bytes or files[name] == "earlier", name .. " is lost or damaged")
        if files[name] == bytes then new = new + 1 else earlier = earlier + 1 end
      end
      return new, earlier, strays
    end

    it("loses nothing to a kill at any moment", function()
      local interrupted = 0
      for moment = 1, KILLS do
        local folder = put_earlier_files(support.folder())
        local flip = live.start(words, folder)
        live.sleep(duration / 1000 * 1.2 * moment / KILLS)
        flip:stop()
        -- The system removes the temporary files once it has seen the process end, but for one that was at that
        -- instant being made or renamed.
        live.wait_for("temporary files to go", function() return select(3, check(folder)) <= 1 end)
        if check(folder) == 0 then interrupted = interrupted + 1 end
      end
      assert(interrupted > 0)
    end)

    ;(small_disk and it or pending)("loses nothing to a disk that fills at any point", function()
      local needed, refusals = 0, 0
      for _, bytes in pairs(whole) do needed = needed + #bytes + PAGE end
      for filling = 0, FILLINGS do
        support.output { "find", small_disk, "-mindepth", 1, "-delete" }
        put_earlier_files(small_disk)
        support.run({ "cp", "/dev/zero", "filler" }, small_disk)
        support.output({ "truncate", "-s", -(needed * filling // FILLINGS), "filler" }, small_disk)
        local result = support.run(words, small_disk)
        local new, earlier, strays = check(small_disk)
        assert.equal(0, strays)
        assert.same({ result.status == 0, result.status == 1 }, { earlier == 0, new == 0 })
        if result.status == 1 then
          assert.matches("the disk is full", result.err, 1, true)
          refusals = refusals + 1
        end
      end
      assert(refusals > 0 and refusals <= FILLINGS)
    end)
  end)
end
