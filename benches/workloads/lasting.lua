-- An ordinary game: in each of the first 2,000 frames, ten units come to stay, each among 100 that do not.
local world, town, frame = Application.new_world(), {}, 0

function update()
  frame = frame + 1
  for _ = 1, 10 do
    if frame <= 2000 then town[#town + 1] = World.spawn_unit(world, "units/house") end
    for _ = 1, 100 do World.destroy_unit(world, World.spawn_unit(world, "units/shot")) end
  end
end

function shutdown() Application.release_world(world) end
