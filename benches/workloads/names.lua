-- In each frame 50 units come and go, each of a resource that no other has.
local world, count = Application.new_world(), 0

function update()
  for _ = 1, 50 do
    count = count + 1
    World.destroy_unit(world, World.spawn_unit(world, "units/prop_" .. count))
  end
end

function shutdown() Application.release_world(world) end
