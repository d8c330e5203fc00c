--! prints done
local world = Application.new_world()
local unit, spot = World.spawn_unit(world, "rat"), Vector3(1, 2, 3)
assert(Window.is_closing() == false and Window.has_focus() and Application.platform() == Application.WIN32)
assert(select(2, Gui.resolution()) == 720 and #Level.nested_levels(World.load_level(world, "cave")) == 0)
assert(Matrix4x4.equal(Unit.animation_wanted_root_pose(unit), Matrix4x4.identity())) --! unmodelled-call
assert(Unit.fly == nil and stingray.NoSuchTable == nil)
pcall(Unit.flow_event, nil, "jump") --! wrong-type
function update()
  pcall(Unit.set_vector3_for_materials, unit, "tint", spot) --! stale-temp
end
function shutdown()
  Application.release_world(world)
  pcall(WwiseWorld.trigger_event, nil, "squeak", unit) --! dead-handle
  print("done")
end
