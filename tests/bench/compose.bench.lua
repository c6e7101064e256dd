-- The compositor through the DLL, beside other renderers that need no GPU. STAGES="a b" picks scenes by name.
local renderers = require "tests.bench.compose.renderers"
local stages = require "tests.bench.compose.stages"

print("Geometric mean: " .. renderers.verdict(renderers.compare(stages.chosen(stages.headline)), 2))
