--! prints shutdown after 2 frames
local frame = 0
Application.set_time_step_policy("throttle", 60) --! unmodelled-call
function update()
  frame = frame + 1
  if frame == 2 then Application.quit() end
end
function shutdown() print("shutdown after " .. frame .. " frames") end
