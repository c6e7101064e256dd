-- A fullscreen slideshow of the folder `slides`, with cross-fades. Escape ends it.
local slides = flip.load("slides")

local HOLD, FADE = 4000, 1000

---@param time number
---@return integer slide From 1, and counting on past the last, since `frame` wraps.
---@return number fading Milliseconds into the fade to the next slide, negative before it begins.
local function position(time)
  return math.floor(time / (HOLD + FADE)) + 1, time % (HOLD + FADE) - HOLD
end

---@type flip.Script
return {
  title = "Kiosk",
  size = { slides.width, slides.height },
  background = "#000000",
  window = { fullscreen = true },

  -- Sleep for as long as a slide stands still.
  interval = function(t)
    local _, fading = position(t.time)
    return math.max(-fading, 20)
  end,

  draw = function(t)
    local slide, fading = position(t.time)
    flip.draw(slides, 0, 0, { frame = slide })
    if fading > 0 then flip.draw(slides, 0, 0, { frame = slide + 1, opacity = fading / FADE }) end
  end,

  event = function(e)
    if e.type == "key_down" and e.key == "escape" then flip.quit() end
  end,
}
