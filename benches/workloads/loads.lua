-- 100 packages are loaded, flushed, used and released in each frame.
local world, names, used = Application.new_world(), {}, 0
for i = 1, 100 do names[i] = "units/prop_" .. i end

function update()
  for _, name in ipairs(names) do
    local package = Application.resource_package(name)
    ResourcePackage.load(package)
    ResourcePackage.flush(package)
    World.destroy_unit(world, World.spawn_unit(world, name, Vector3(0, 0, 0)))
    Application.release_resource_package(package)
    used = used + 1
  end
end

function shutdown() print(string.format("%d", used)) end
