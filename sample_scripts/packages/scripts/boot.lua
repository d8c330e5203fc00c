-- Packages
-- A spawn comes too early, a flush too suddenly and an unload too soon.
--
-- It stops once for each error: press Space to go on. In Assets, the forest is still loading when
-- the tree is asked for, and the cave's flush stalls a frame, shown in red.

local world, forest, cave
local frame = 0

function init()
  world = Application.new_world()
  forest = Application.resource_package("packages/forest")
  cave = Application.resource_package("packages/cave")
end

function update(dt)
  frame = frame + 1
  if frame == 10 then
    ResourcePackage.load(forest)
  elseif frame == 25 then
    World.spawn_unit(world, "units/tree")
  elseif frame == 50 and ResourcePackage.has_loaded(forest) then
    ResourcePackage.flush(forest)
    World.spawn_unit(world, "units/deer")
  elseif frame == 65 then
    World.spawn_unit(world, "units/dear")
  elseif frame == 85 then
    ResourcePackage.load(cave)
    ResourcePackage.flush(cave)
    World.spawn_unit(world, "units/troll")
  elseif frame == 110 then
    ResourcePackage.unload(forest)
  end
end

function shutdown()
  Application.release_world(world)
  for _, pack in ipairs({ forest, cave }) do
    ResourcePackage.unload(pack)
    Application.release_resource_package(pack)
  end
end
