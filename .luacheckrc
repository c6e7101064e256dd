std = "lua54"
max_line_length = 120
files["scripts"] = { read_globals = { "flip" } }
files["scripts/flipbook.d.lua"] = { globals = { "flip" }, unused = false, unused_args = false, max_line_length = 130 }
files["tests/bench"] = { read_globals = { "flip" }, globals = { "love" } }
files["tests/host"] = { std = "+busted" }
-- Premake's whole vocabulary is globals.
files["premake5.lua"] = { ignore = { "113", "143" } }
