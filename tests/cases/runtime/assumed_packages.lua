-- Without the game's data, a package's own name, and what the settings list, wait for it.
--! prints loaded in frame 30; args --frames 40 --set 'packages."packs/zoo"=["units/lion"]'
--! says blocking-load: 500 ms (assumed
local world = Application.new_world()
local pack = Application.resource_package("units/Hat") --! leaked-handle
local frame, hat = 0, nil
ResourcePackage.load(pack)
assert(not Application.can_get("unit", "units/hat") and Application.can_get("unit", "anything"))
pcall(World.spawn_unit, world, "units\\hat") --! not-loaded
pcall(World.spawn_unit, world, "units/lion") --! not-loaded

function update()
  frame = frame + 1
  if not hat and ResourcePackage.has_loaded(pack) then
    print("loaded in frame " .. frame)
    ResourcePackage.flush(pack)
    hat = World.spawn_unit(world, "units/hat") --! made unloaded-in-use
    assert(not ResourcePackage.can_unload(pack))
    Application.release_resource_package(pack) --! unloaded-in-use
  end
end

function shutdown()
  local zoo = Application.resource_package("packs/zoo")
  ResourcePackage.load(zoo)
  ResourcePackage.flush(zoo) --! blocking-load
  World.spawn_unit(world, "units/lion")
  Application.release_world(world)
  ResourcePackage.unload(zoo)
  ResourcePackage.flush(zoo)
  Application.release_resource_package(zoo) --! ended dead-handle
  ResourcePackage.load(zoo) --! dead-handle
end
