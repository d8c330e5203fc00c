--! prints done
local function near(a, b) return Vector3.distance(a, b) < 1e-3 end
local world = Application.new_world()
for base = 0, 1 do
  Script.set_index_offset(base)
  local unit = World.spawn_unit(world, "core/units/camera")
  local camera = Unit.camera(unit, base)
  assert(camera == Unit.camera(unit, "camera") and Unit.num_actors(unit) == 0 and Camera.node(camera) == base)
  Camera.set_local_position(camera, unit, Vector3(0, -10, 0))
  Camera.set_vertical_fov(camera, math.pi / 2)
  local pixel, depth = Camera.world_to_screen(camera, Vector3(5, 0, 10))
  assert(near(pixel, Vector3(820, 720, 0)) and depth == 10 and near(Unit.world_position(unit, base), Vector3(0, -10, 0)))
  assert(near(Camera.screen_to_world(camera, pixel, 10), Vector3(5, 0, 10)))
  assert(near(Camera.screen_to_world(camera, Vector3(820, 10, 720)), Vector3(5, 0, 10)))
  assert(Camera.inside_frustum(camera, Vector3.zero()) > 0 and Camera.inside_frustum(camera, Vector3(0, -20, 0)) < 0)
  World.destroy_unit(world, unit)
  pcall(Camera.world_position, camera) --! dead-handle
end

local unit = World.spawn_unit(world, "hero", Vector3(0, 0, 2))
local mover = Unit.mover(unit)
Mover.move(mover, Vector3(1, 0, 1), 0.1)
assert(not Mover.collides_down(mover) and Mover.flying_frames(mover) == 1 and mover == Unit.mover(unit))
Mover.move(mover, Vector3(1, 0, -5), 0.1)
assert(Mover.collides_down(mover) and near(Mover.position(mover), Vector3(2, 0, 2)))
assert(Unit.set_mover(unit, "crouching") ~= mover) --! ended dead-handle
pcall(Mover.position, mover) --! dead-handle
assert(Unit.set_mover(unit, nil) == nil and Unit.mover(unit) == nil)

local speed = Unit.animation_find_variable(unit, "speed")
Unit.animation_set_variable(unit, speed, 4)
Unit.set_flow_variable(unit, "home", Vector3(1, 2, 3))
function shutdown()
  assert(Unit.animation_get_variable(unit, speed) == 4 and near(Unit.flow_variable(unit, "home"), Vector3(1, 2, 3)))
  Application.release_world(world)
  print("done")
end
