-- Usage: lua5.4 ico.lua PNG... >NAME.ico
-- Bundles square PNG files as an icon. ImageMagick would store them uncompressed, at twenty times the size.
local entries, images, offset = {}, {}, 6 + 16 * #arg
for i, path in ipairs(arg) do
  images[i] = assert(io.open(path, "rb")):read("a")
  local side = (">I4"):unpack(images[i], 17) % 256
  entries[i] = ("<BBxxI2I2I4I4"):pack(side, side, 1, 32, #images[i], offset)
  offset = offset + #images[i]
end
assert(io.write(("<xxI2I2"):pack(1, #arg), table.concat(entries), table.concat(images)))
