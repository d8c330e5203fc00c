-- Each `manage` has its `unmanage`.
-- luacheck: read globals Appkit
require("core/appkit/lua/app")
local world = Application.new_world()
local level, updates = World.load_level(world, "menu"), {}
Appkit.manage_world(world)

local Menu, other = {}, { name = "other" }
function Menu.update(object) updates[#updates + 1] = object.name or "menu" end
function Menu.shutdown(object) Appkit.unmanage_level_object(level, Menu, object) end
Appkit.manage_level_object(level, Menu, nil)
Appkit.manage_level_object(level, Menu, other)
Appkit.update(0.1)
Appkit.unmanage_level_object(level, Menu, nil)
Appkit.update(0.1)
Appkit.unmanage_level(level)
Appkit.update(0.1)
print(table.concat(updates, " ")) --! prints menu other other

assert(Appkit.get_managed_world_wrapper(world) and not Appkit.get_editor_view_position())
Appkit.unmanage_world(world)
assert(not Appkit.get_managed_world(world))
Application.release_world(world)
