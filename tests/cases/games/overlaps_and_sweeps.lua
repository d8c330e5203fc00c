--! prints done; prints heard 2
local world = Application.new_world()
local physics = World.physics_world(world)
local near, far = World.spawn_unit(world, "crate", Vector3(0, 3, 0)), World.spawn_unit(world, "crate", Vector3(0, 6, 0))

local actors, count = physics:immediate_overlap("shape", "sphere", "position", Vector3.zero(), "size", 2.6)
assert(count == 1 and Actor.unit(actors[1]) == near)
assert(#physics:immediate_overlap("shape", "sphere", "position", Vector3.zero(), "size", 2.4) == 0)
assert(#physics:immediate_overlap("shape", "aabb", "size", Vector3(1, 9, 1), "types", "statics") == 0)
physics:overlap(function(found) print("heard " .. #found) end, "shape", "oobb", "size", Vector3(1, 9, 1))
pcall(physics.immediate_overlap, physics, "shape", "cone") --! wrong-type

local hits = physics:linear_sphere_sweep(Vector3.zero(), Vector3(0, 10, 0), 0.5, 5, "types", "both")
assert(#hits == 2 and Actor.unit(hits[2].actor) == far and math.abs(hits[1].distance - 2) < 1e-3)
assert(Vector3.distance(hits[1].position, Vector3(0, 2.5, 0)) < 1e-2 and hits[1].normal.y < -0.99)
assert(physics:linear_sphere_sweep(Vector3(5, 0, 0), Vector3(5, 10, 0), 0.5, 5) == nil)

local pose = Matrix4x4.from_translation(Vector3(0, 5, 0))
assert(Math.ray_box_intersection(Vector3.zero(), Vector3.forward(), pose, Vector3(1, 1, 1)) == 4)
assert(Math.ray_box_intersection(Vector3.zero(), Vector3.up(), pose, Vector3(1, 1, 1)) < 0)
assert(Math.point_in_box(Vector3(0, 5.5, 0), pose, Vector3(1, 1, 1)) and not Math.is_valid(1, 0 / 0))
local seed, seen = 7, {}
for _ = 1, 200 do
  local number
  seed, number = Math.next_random(seed, 3, 5)
  seen[number], seen[Math.random(2)] = true, true
end
assert(#seen == 5 and not seen[0] and Math.next_random(7) == Math.next_random(7))
function shutdown()
  Application.release_world(world)
  print("done")
end
