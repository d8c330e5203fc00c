--! prints done; args --frames 100
local trail, frame = {}, 0
function update()
  frame = frame + 1
  trail[frame] = Vector3Box()
  if frame % 3 == 0 then local now_and_then = Vector3Box() end
end
function shutdown()
  trail = nil
  print("done")
end
