--! prints done
local function near(v, x, y, z) assert(Vector3.distance(v, Vector3(x, y, z)) < 1e-4, tostring(v)) end
local world = Application.new_world()
local knight = world:spawn_unit("knight", Vector3(10, 0, 0), Quaternion(Vector3.up(), math.pi / 2))
local sword = world:spawn_unit("sword", Vector3(99, 0, 0))
local hand = Unit.node(knight, "hand")
assert(hand == 2 and Unit.node(knight, "hand") == 2 and Unit.scene_graph_parent(knight, hand) == 1)
Unit.set_local_position(knight, hand, Vector3(1, 0, 0))
near(Unit.world_position(knight, hand), 10, 1, 0)

World.link_unit(world, sword, 1, knight, hand)
Unit.set_local_position(sword, 1, Vector3(0, 0, 2))
Unit.set_local_position(knight, 1, Vector3(20, 0, 0))
near(Unit.world_position(sword, 1), 20, 1, 2)
pcall(function() World.link_unit(world, knight, sword) end) --! wrong-type
World.destroy_unit(world, knight)
near(Unit.local_position(sword, 1), 20, 1, 2)

Script.set_index_offset(0)
assert(Unit.node(sword, "tip") == 1 and Actor.unit(Unit.actor(sword, 0)) == sword and Unit.actor(sword, 1) == nil)
near(Unit.local_position(sword, 1), 0, 0, 0)
Application.release_world(world)
print("done")
