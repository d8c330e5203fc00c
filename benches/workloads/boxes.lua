-- A trail of 5,000 boxes, each replaced in every frame.
local trail, frame = {}, 0

function update()
  frame = frame + 1
  for i = 1, 5000 do trail[i] = Vector3Box(i, frame, 0) end
end

function shutdown()
  local sum = 0
  for _, box in ipairs(trail) do sum = sum + box:unbox().x + box:unbox().y end
  print(string.format("%d", sum))
end
