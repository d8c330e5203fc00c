-- Clean until stressed
-- A boss spawns once its music has loaded. Its model usually comes first.
--
-- As it is, nothing goes wrong. Choose Run > Run under stress, and try a seed or two:
-- the loads then end in another order, as they may on a player's disk.

local world = Application.new_world()
local model = Application.resource_package("units/boss")
local music = Application.resource_package("sounds/boss")
local boss

function init()
  ResourcePackage.load(model)
  ResourcePackage.load(music)
end

function update(dt)
  if ResourcePackage.has_loaded(model) then
    ResourcePackage.flush(model)
  end
  if ResourcePackage.has_loaded(music) and not boss then
    ResourcePackage.flush(music)
    boss = World.spawn_unit(world, "units/boss")
  end
end

function shutdown()
  Application.release_world(world)
  Application.release_resource_package(model)
  Application.release_resource_package(music)
end
