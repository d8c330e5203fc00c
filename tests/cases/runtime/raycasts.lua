--! prints hit at 4.5 in frame 1
local world = Application.new_world()
local physics = world:physics_world()
local near = world:spawn_unit("crate", Vector3(0, 5, 0))
local far = world:spawn_unit("crate", Vector3(0, 9, 0))
Unit.set_local_scale(far, 1, Vector3(4, 4, 4))
local from, ahead = Vector3.zero(), Vector3(0, 2, 0)

local hits, count = physics:raycast(from, ahead, "all")
assert(count == 2 and hits[1][2] == 4.5 and hits[2].distance == 7 and Actor.unit(hits[2].actor) == far)
assert(physics:raycast(from, ahead, 10, "any") == true and physics:raycast(from, -ahead, 10, "all") == nil)
assert(not physics:raycast(from, ahead, 10, "closest", "types", "statics"))
assert(select(3, physics:raycast(Vector3(1, 0, 0), ahead, 10, "closest")) == 7)
pcall(function() physics:make_raycast("nearest") end) --! wrong-type

local frame = 1
physics:make_raycast(function(hit, at, distance)
  print("hit at " .. at.y .. " in frame " .. frame)
end, "closest"):cast(from, ahead)
collectgarbage()

local ray = physics:make_raycast("any")
function update() frame = frame + 1 end
function shutdown()
  Application.release_world(world) --! ended dead-handle
  ray:cast(Vector3.zero(), Vector3.up()) --! dead-handle
end
