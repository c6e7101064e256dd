local live = require "tests.host.live"
local support = require "tests.host.support"

local COLORS = { "ff0000", "00ff00", "0000ff", "ffff00", "ff00ff", "00ffff", "808080" }
local WM_SYSCOMMAND, SC_KEYMENU, SC_MOVE, SC_MINIMIZE, SC_RESTORE = 0x112, 0xF100, 0xF010, 0xF020, 0xF120

local function project(keys)
  local files = { ["main.lua"] = ('return { title = "播放 test", frames = "f*.bmp", %s }'):format(keys or "") }
  for i, color in ipairs(COLORS) do files["f" .. i .. ".bmp"] = support.bmp(200, 100, tonumber(color, 16)) end
  return support.folder(files)
end

-- Fails unless the display shows every frame, one after another. A busy machine may miss some, so it gets a while.
local function expect_frames_in_order(place)
  local cycle = table.concat(COLORS, " ")
  live.wait_for("the frames in order", function()
    local seen = {}
    for i, change in ipairs(live.changes(place.x + 100, place.y + 80, 700)) do seen[i] = change.color end
    return table.concat(seen, " "):find(cycle, 1, true)
  end)
end

describe("flip play", function()
  after_each(live.stop_all)

  it("shows the frames in order in a window of their size, and ends when it is closed", function()
    local flip = live.flip(project "interval = 40", "main.lua")
    local place = live.place "播放 test"
    assert.same({ 200, 100 }, { place.width, place.height })
    expect_frames_in_order(place)
    live.close "播放 test"
    assert.equal(0, flip:wait())
    assert.equal("", flip:err())
  end)

  it("keeps playing while the system menu is open", function()
    live.flip(project "interval = 40, window = { zoom = 3 }", "play", ".")
    local place = live.place "播放 test"
    live.poke("播放 test", "post", WM_SYSCOMMAND, SC_KEYMENU, (" "):byte())
    live.wait_for("the menu", function() return live.poke("播放 test", "in_menu") == "1" end)
    expect_frames_in_order { x = place.x + 400, y = place.y + 150 }
    assert.equal("1", live.poke("播放 test", "in_menu"))
  end)

  it("keeps playing while the window is being moved", function()
    live.flip(project "interval = 40", ".")
    local place = live.place "播放 test"
    live.poke("播放 test", "post", WM_SYSCOMMAND, SC_MOVE, 0)
    live.wait_for("the move", function() return live.poke("播放 test", "in_move") == "1" end)
    expect_frames_in_order(place)
    assert.equal("1", live.poke("播放 test", "in_move"))
  end)

  it("plays the demo when given nothing, from any folder", function()
    live.flip(support.folder())
    local place = live.place "動畫演示"
    assert.same({ 640, 480 }, { place.width, place.height })
  end)

  it("keeps ticks on absolute deadlines, whatever their real times", function()
    local folder = project "interval = 1000 / 60"
    assert.equal(0, support.flip(folder, ".", "--ticks", 40, "--trace", "t.tsv").status)
    assert.matches("^tick\tdue_ms\tstart_ms\tscript_ms\tcompose_ms\tpresent_ms\tpainted_px\n",
      support.read(folder .. "/t.tsv"))
    local rows = live.trace(folder .. "/t.tsv")
    assert.equal(40, #rows)
    for i, row in ipairs(rows) do
      assert.equal(i, row.tick)
      assert.near(math.floor(row.due_ms * 0.06 + 0.5), row.due_ms * 0.06, 1e-4)
      assert.is_true(row.start_ms > row.due_ms - 2.1, "a tick ran early")
    end
  end)

  it("drops the ticks of a slow script, and moves the playhead and dt with them", function()
    local folder = project [[interval = 20, update = function(t)
      print(t.count, t.time, t.dt, t.frame, t.dropped)
      local till = os.clock() + 0.07
      while t.count == 3 and os.clock() < till do end
    end]]
    local printed, last = support.flip(folder, ".", "--ticks", 6).out, nil
    for count, time, dt, frame, dropped in printed:gmatch "(%d+)\t(%d+)\t(%d+)\t(%d+)\t(%d+)" do
      assert.equal((count + dropped - 1) * 20, tonumber(time))
      assert.equal(time // 20 % 7 + 1, tonumber(frame))
      assert.equal(time - (last and last.time or 0), tonumber(dt))
      last = { time = time, count = tonumber(count), dropped = tonumber(dropped) }
    end
    assert.equal(6, last.count)
    assert.is_true(last.dropped >= 2)
  end)

  it("carries on after a stall without racing", function()
    local flip = live.flip(project "interval = 50, update = function(t) print(t.count, t.dt) end", ".")
    flip:expect "3\t"
    flip:signal "STOP"
    live.sleep(2.2)
    local count = select(2, flip:out():gsub("\n", ""))
    flip:signal "CONT"
    flip:expect((count + 5) .. "\t")
    for dt in flip:out():gmatch "\t(%d+)" do assert.is_true(tonumber(dt) <= 1050) end
    assert.equal("", flip:err())
  end)

  it("keeps time and composes nothing while minimised", function()
    local folder = project "interval = 20, update = function(t) print('tick', t.count) end"
    local flip = live.flip(folder, ".", "--trace", "t.tsv")
    local function ticks() return select(2, flip:out():gsub("\n", "")) end
    live.place "播放 test"
    live.poke("播放 test", "post", WM_SYSCOMMAND, SC_MINIMIZE, 0)
    live.wait_for("an icon", function() return live.place("播放 test").height ~= 100 end)
    local first = ticks() + 5
    flip:expect("tick\t" .. first + 10 .. "\n")
    live.poke("播放 test", "post", WM_SYSCOMMAND, SC_RESTORE, 0)
    live.wait_for("the window", function() return live.place("播放 test").height == 100 end)
    expect_frames_in_order(live.place "播放 test")
    live.close "播放 test"
    assert.equal(0, flip:wait())
    local rows = live.trace(folder .. "/t.tsv")
    for tick = first, first + 9 do assert.equal(0, rows[tick].painted_px) end
    assert.is_true(rows[first + 9].due_ms - rows[first].due_ms >= 180)
  end)

  it("does not tick for a still picture", function()
    local folder = support.folder { ["a.bmp"] = support.bmp(200, 100, 0x123456) }
    support.write(folder .. "/main.lua", 'return { title = "still", frames = "a.bmp", text = "hi", interval = 10 }')
    local flip = live.flip(folder, ".", "--trace", "t.tsv")
    live.expect_pixel(live.place "still", 100, 80, "123456")
    live.sleep(0.3)
    live.close "still"
    assert.equal(0, flip:wait())
    assert.equal(1, #live.trace(folder .. "/t.tsv"))
  end)

  it("sleeps on math.huge until an event, which runs at once", function()
    local flip = live.flip(support.folder { ["main.lua"] = [[return { title = "asleep", interval = math.huge,
      state = { color = "#000080" },
      event = function(e, state) if e.type == "key_down" then state.color = "#008000" end end,
      update = function(t, state) print("update", state.color) end,
      draw = function(t, state) flip.rect(0, 0, 99, 99, state.color) end }]] }, ".")
    local place = live.place "asleep"
    live.expect_pixel(place, 5, 5, "000080")
    live.sleep(0.3)
    assert.is_true(select(2, flip:out():gsub("update", "")) <= 4)
    live.key("asleep", "A")
    live.expect_pixel(place, 5, 5, "008000")
    flip:expect "update\t#008000"
  end)

  it("hands a script its input, in canvas pixels", function()
    local folder = support.folder { ["main.lua"] = [[return { title = "input", size = { 100, 50 },
      window = { zoom = 4 },
      event = function(e)
        if e.type == "drop" then return print("drop", flip.load(e.path).width) end
        print(e.type, e.key or e.text or e.button or e.delta or e.width, e.x, e.y, flip.key_down "left",
          (select(3, flip.mouse())))
      end }]] }
    local outside = support.folder { ["a b.bmp"] = support.bmp(13, 2, 0) }
    local flip = live.flip(folder, ".")
    live.place "input"
    live.poke("input", "post", 0x100, 0x25, 1, "post", 0x100, 0x25, 0x40000001, "post", 0x101, 0x25, 0xC0000001)
    flip:expect "key_down\tleft\tnil\tnil\ttrue\tfalse\nkey_up\tleft\tnil\tnil\tfalse\tfalse\n"
    live.poke("input", "post", 0x102, 0x4E2D, 1, "post", 0x102, 0xD83D, 1, "post", 0x102, 0xDE00, 1)
    flip:expect "text\t中\t"
    flip:expect "text\t😀\t"
    live.poke("input", "post", 0x201, 1, 41 << 16 | 83, "post", 0x202, 0, 8 << 16 | 4, "post", 0x20A, -240 << 16, 0)
    flip:expect "mouse_down\tleft\t20\t10\tfalse\ttrue\n"
    flip:expect "mouse_up\tleft\t1\t2\tfalse\tfalse\n"
    flip:expect "wheel\t-2\t"
    live.poke("input", "post", 0x100, 0x25, 1, "post", 0x8, 0, 0, "size", 300, 300, "drop", outside .. "/a b.bmp")
    flip:expect "key_up\tleft\tnil\tnil\tfalse\tfalse\nblur"
    flip:expect "resize\t100\t"
    flip:expect "drop\t13\n"
    live.close "input"
    assert.equal(0, flip:wait())
    flip:expect "close\t"
  end)

  it("completes its trace on Ctrl+C, which fails a check", function()
    local folder = project "update = function(t) if t.count == 3 then print 'going' end end"
    for status, call in pairs { [0] = { "play" }, [1] = { "check", "--ticks", 1 << 40 } } do
      local words = { "env", "--default-signal=INT", support.wine, support.exe, call[1], ".", "--trace",
        status .. ".tsv" }
      local flip = live.start(table.move(call, 2, 3, #words + 1, words), folder)
      flip:expect "going"
      flip:signal "INT"
      assert.equal(status, flip:wait())
      assert.is_true(#live.trace(folder .. "/" .. status .. ".tsv") >= 3)
    end
  end)

  it("heeds a Ctrl+C that comes while the script is loading", function()
    local folder = support.folder { ["main.lua"] = "print 'loading' while os.clock() < 1 do end return {}" }
    local flip = live.start({ "env", "--default-signal=INT", support.wine, support.exe, "." }, folder)
    flip:expect "loading"
    flip:signal "INT"
    assert.equal(0, flip:wait())
  end)

  it("gives each run other random numbers", function()
    local folder = support.folder { ["main.lua"] = "print(math.random(1 << 40)) flip.quit() return {}" }
    assert.not_equal(support.flip(folder, ".").out, support.flip(folder, ".").out)
  end)

  it("ends with status 1 for a source that is absent or no picture, and for a script still broken", function()
    local folder = support.folder { ["bad.png"] = "words", ["bad.lua"] = "return 5 5" }
    for _, call in ipairs { { "none.lua" }, { "none.png" }, { "bad.png" }, { "bad.lua", "--ticks", 3 } } do
      local result = support.flip(folder, table.unpack(call))
      assert.equal(1, result.status)
      assert.equal(1, select(2, result.err:gsub(call[1], "")), result.err)
    end
  end)
end)
