--! prints done; args --frames 120; says missing-asset: levels/typo; says not-loaded: no package holds it
package = nil
local util = require("lib/util")
assert(util.answer == 42 and require("LIB\\Util") == util and require("lib.util") == util and Loads == 1)
assert(dofile("lib/util") ~= util and select(2, pcall(require, "lib/utl")):find("did you mean 'lib/Util'"))
setmetatable(_G, { __index = function(_, name) error("no global " .. name) end })
local settings = Application.settings().script_data
assert(settings.mode == "test" and settings.lives == 3)

local world = Application.new_world()
pcall(World.load_level, world, "levels/typo") --! missing-asset
pcall(World.spawn_unit, world, "units/ghost") --! not-loaded
assert(world:num_units() == 0)
local level = World.load_level(world, "levels/yard", Vector3(5, 0, 0)) --! made dead-handle
local ball = World.unit_by_name(world, "red")
assert(#Level.units(level) == 2 and World.unit_by_id(world, "a1") == ball and Unit.level(ball) == level)
assert(Unit.get_data(ball, "mass") == 2 and Unit.get_data(ball, "tags", 2) == "red")
assert(Unit.num_actors(ball) == 2 and Unit.actor(ball, "spare") == nil and Unit.actor(ball, "ball"))
assert(select(3, world:physics_world():raycast(Vector3(5, -9, 1), Vector3.forward(), "closest", "types", "statics")) == 14.5)
Actor.add_impulse(Unit.actor(ball, 1), Vector3(4, 0, 6))
local camera = World.spawn_unit(world, "core/units/camera") --! leaked-handle
local highest = 0

function update(dt)
  World.update(world, dt)
  highest = math.max(highest, Unit.world_position(ball, 1).z)
end

function shutdown()
  local at = Unit.world_position(ball, 1)
  assert(highest > 1.4 and at.z == 1 and at.x > 6 and Vector3.length(Actor.velocity(Unit.actor(ball, 1))) == 0)
  World.destroy_level(world, level) --! ended dead-handle
  pcall(Unit.name, ball) --! dead-handle
  print("done")
  require("lib/broken")
end
