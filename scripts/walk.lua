---@type flip.Script
return {
  title = "動畫演示",
  frames = "walk/man*.bmp",
  interval = 100,
  text = function(t) return ("每秒显示 %d 个画面"):format(t.fps) end,
}
