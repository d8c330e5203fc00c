-- 2,000 shots in flight. In each frame 500 are destroyed, and as many are spawned and placed.
local world, shots, fired = Application.new_world(), {}, 0

function update()
  for _ = 1, 500 do
    fired = fired + 1
    local place = fired % 2000 + 1
    if shots[place] then World.destroy_unit(world, shots[place]) end
    shots[place] = World.spawn_unit(world, "units/shot", Vector3(place, 0, 1))
  end
end

function shutdown()
  local sum = 0
  for _, shot in ipairs(shots) do sum = sum + Unit.local_position(shot, 1).x end
  Application.release_world(world)
  print(string.format("%d", sum))
end
