-- Usage: lua paint.lua FOLDER SUBJECT [VARIANT]
-- Writes the pictures of the module SUBJECT into FOLDER as 00.pam, 01.pam...
local folder, subject, variant = ...
package.path = arg[0]:gsub("paint%.lua$", "?.lua")

for i, picture in ipairs(require(subject)(variant)) do
  picture:save(("%s/%02d.pam"):format(folder, i - 1))
end
