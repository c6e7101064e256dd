-- Usage: lua5.4 paint.lua FOLDER SUBJECT [VARIANT]
-- Writes the pictures of the module SUBJECT into FOLDER as 00.pam, 01.pam... and, for a sheet, sheet.json.
local folder, name, variant = ...
package.path = arg[0]:gsub("paint%.lua$", "?.lua")
local palette = require "palette"

---@class art.Subject: { [integer]: art.Canvas }
---@field indexed? boolean Reduce the pictures, which are opaque, to 256 colours.
---@field json? string

local PAM = "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"

local function write(file_name, ...)
  local file = assert(io.open(folder .. "/" .. file_name, "wb"))
  assert(file:write(...))
  assert(file:close())
end

---@type art.Subject
local subject = require(name)(variant)
local pictures = {}
for i, canvas in ipairs(subject) do
  pictures[i] = canvas:bytes()
end
if subject.indexed then palette.reduce(pictures) end
for i, canvas in ipairs(subject) do
  write(("%02d.pam"):format(i - 1), PAM:format(canvas.width, canvas.height), pictures[i])
end
if subject.json then write("sheet.json", subject.json) end
