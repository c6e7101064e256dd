-- The only description of the build. `premake5 vs2022` writes a solution into build/vs2022.
-- tools/generate writes the makefiles in tools/gmake, which cross-compile with mingw-w64.

local deps = "build/deps/"
local cross = _ACTION == "gmake"

---Calls `define` with the name and path of each file that matches.
---@param pattern string
---@param define fun(name: string, file: string)
local function each_file(pattern, define)
  local matches = os.matchfiles(pattern)
  table.sort(matches)
  for _, file in ipairs(matches) do define(path.getbasename(file), file) end
end

---@param name string
---@param sort string
local function own_project(name, sort)
  project(name)
  kind(sort)
  warnings "Extra"
  fatalwarnings "All"
  includedirs "engine/include"
  filter { "files:**_avx2.c" }
  vectorextensions "AVX2"
  filter { "files:**_avx2.c", "toolset:not msc*" }
  buildoptions { "-mbmi", "-mbmi2", "-mpopcnt" }
  -- GCC assumes a 32-byte stack alignment that Windows does not give.
  filter { "files:**_avx2.c", "toolset:gcc", "system:windows" }
  buildoptions "-Wa,-muse-unaligned-vector-move"
  filter {}
end

---@param name string
local function third_party(name)
  project(name)
  kind "StaticLib"
  warnings "Off"
end

---Files are named one by one, so that the makefiles do not depend on what has been downloaded.
---@param folder string
---@param names string
local function third_party_files(folder, names)
  for name in names:gmatch "%S+" do files(deps .. folder .. "/" .. name .. ".c") end
end

local function codec_libraries()
  third_party "giflib"
  third_party_files("giflib", "dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray")

  third_party "cjson"
  third_party_files("cjson", "cJSON")
end

local function sees_engine_sources()
  includedirs "engine/src"
  externalincludedirs { deps .. "giflib", deps .. "cjson" }
end

---What `flip render` writes. A program that links it also needs giflib, libdeflate, host/cli/output.c and host/support.
local function export_library()
  third_party "libdeflate"
  third_party_files("libdeflate/lib", "adler32 crc32 deflate_compress utils zlib_compress")
  third_party_files("libdeflate/lib", "arm/cpu_features x86/cpu_features")
  includedirs(deps .. "libdeflate")

  own_project("export", "StaticLib")
  files "host/cli/export/*.c"
  includedirs "host"
  externalincludedirs { deps .. "giflib", deps .. "libdeflate" }
end

language "C"
cdialect "C11"
defines "CJSON_HIDE_SYMBOLS"

---------------------------------------------------------------------------------------------------------------------
workspace "flipbook"
configurations "release"
location(cross and "tools/gmake/windows" or "build/vs2022")
system "windows"
architecture "x86_64"
optimize "On"
staticruntime "On"
objdir "build/obj/windows"
targetdir "build/tests"
implibdir "build/lib"
defines { "UNICODE", "_UNICODE", "WIN32_LEAN_AND_MEAN", "_WIN32_WINNT=0x0A00", "_CRT_SECURE_NO_WARNINGS" }
if cross then
  toolset "gcc"
  gccprefix "x86_64-w64-mingw32-"
  makesettings "RESCOMP = x86_64-w64-mingw32-windres"
  linkoptions { "-static", "-Wl,--gc-sections", "-Wl,--no-insert-timestamp" }
else
  buildoptions "/utf-8"
end
filter "kind:StaticLib"
targetdir "build/lib"
filter {}

local engine_links = { "support", "giflib", "cjson", "ole32", "user32", "gdi32" }

local function engine_sources()
  files "engine/**.c"
  includedirs "host"
  sees_engine_sources()
  defines "FLIP_EXPORT"
end

---@param name string
---@param sort string
local function product(name, sort)
  own_project(name, sort)
  targetdir "build/bin"
  includedirs "host"
end

codec_libraries()
export_library()

third_party "cmocka"
third_party_files("cmocka/src", "cmocka")
includedirs(deps .. "cmocka/include")
defines { "HAVE_MALLOC_H", "HAVE_INTTYPES_H", "HAVE_SIGNAL_H" }

product("flipbook", "SharedLib")
engine_sources()
links(engine_links)

own_project("support", "StaticLib")
files "host/support/*.c"
includedirs "host"

own_project("engine", "StaticLib")
engine_sources()

third_party "lua"
third_party_files("lua/src", [[lapi lauxlib lbaselib lcode lcorolib lctype ldebug ldo ldump lfunc lgc llex lmathlib lmem
  lobject lopcodes loslib lparser lstate lstring ltable ltm lundump lutf8lib lvm lzio]])
files "host/script/lua/*.c"
includedirs { "host", deps .. "lua/src" }
forceincludes "host/script/lua/build_options.h"

own_project("script", "StaticLib")
files "host/script/*.c"
includedirs "host"
externalincludedirs(deps .. "lua/src")

own_project("cli", "StaticLib")
files "host/cli/*.c"
removefiles "host/cli/main.c"
includedirs "host"
externalincludedirs(deps .. "cjson")

product("flipbook_lua", "SharedLib")
files "host/dll/*.c"
includedirs "host/include"
defines "FLIP_EXPORT"
links { "script", "lua", "engine", engine_links }
wholearchive "engine"

---@param name string
---@param sort string
---@param engine string
local function command_line(name, sort, engine)
  product(name, sort)
  files "host/cli/main.c"
  links { "cli", "export", "libdeflate", "script", "lua", engine, engine_links }
  if cross then linkoptions { "-municode", "-Wl,--stack,4194304" } else entrypoint "wmainCRTStartup" end
  if not cross then linkoptions "/STACK:4194304" end
end

command_line("flip", "ConsoleApp", "flipbook")
command_line("flipw", "WindowedApp", "engine")

each_file("tests/host/*.c", function(name, file)
  own_project(name, "ConsoleApp")
  files(file)
  links "user32"
  if cross then linkoptions "-municode" else entrypoint "wmainCRTStartup" end
end)

own_project("loops", "ConsoleApp")
files "tests/bench/loops.c"
links { "user32", "gdi32" }

each_file("tests/engine/*_test.c", function(name, file)
  own_project(name, "ConsoleApp")
  files(file)
  externalincludedirs(deps .. "cmocka/include")
  links { "flipbook", "cmocka", "user32", "gdi32" }
end)

---------------------------------------------------------------------------------------------------------------------
if not cross then return end

workspace "native"
configurations "release"
location "tools/gmake/native"
system "linux"
toolset "clang"
symbols "On"
objdir "build/obj/native"
targetdir "build/native"

local function sanitised()
  buildoptions { "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all" }
  linkoptions "-fsanitize=address,undefined"
end

codec_libraries()
export_library()
sanitised()

own_project("portable", "StaticLib")
files { "engine/src/core/**.c", "engine/src/formats/*.c" }
sees_engine_sources()
sanitised()

own_project("sample", "ConsoleApp")
files "tests/host/native/sample.c"
optimize "On"
links "X11"

each_file("tests/unit/*_test.c", function(name, file)
  own_project(name, "ConsoleApp")
  files(file)
  sees_engine_sources()
  sanitised()
  includedirs "host"
  links { "portable", "export", "libdeflate", "giflib", "cjson", "cmocka", "m", "pthread" }
  if name == "export_test" then linkoptions "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc" end
end)
