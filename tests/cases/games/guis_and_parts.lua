--! prints done; says dead-handle: Gui "immediate" was destroyed; says dead-handle: with its unit
local world = Application.new_world()
local gui = World.create_screen_gui(world, "immediate") --! made dead-handle
local material, lines = Gui.material(gui, "hud"), World.create_line_object(world)
assert(material == Gui.material(gui, "hud") and material ~= Gui.material(gui, "map") and Script.type_name(gui) == "Gui")
pcall(World.destroy_gui, world, lines) --! wrong-type
pcall(function() gui:rect() end) --! colon-call
World.destroy_gui(world, gui) --! ended dead-handle
pcall(Gui.rect, gui, Vector3.zero(), Vector2(1, 1)) --! dead-handle
pcall(Material.set_scalar, material, "fade", 1) --! dead-handle
pcall(World.destroy_gui, world, gui) --! dead-handle

local unit = World.spawn_unit(world, "lamp")
local light, viewport = Unit.light(unit, 1), Application.create_viewport(world, "default")
assert(light == Unit.light(unit, 1))
World.destroy_unit(world, unit)
pcall(Light.set_enabled, light, true) --! dead-handle
World.timpani_world(world):set_listener_mode(1, TimpaniWorld.LISTENER_3D)
Application.release_world(world)
pcall(Viewport.set_rect, viewport, 0, 0, 1, 1) --! dead-handle
pcall(LineObject.reset, lines) --! dead-handle

Kept = World.create_line_object(Application.new_world()) --! leaked-handle
print("done")
