-- Temporaries are copied in, tables are held by reference, and all of it dies with the unit.
--! prints done
local world = Application.new_world()
local unit = World.spawn_unit(world, "chest")
local seen = setmetatable({}, { __mode = "v" })

function init()
  local at = Vector3(1, 2, 3)
  Unit.set_data(unit, "loot", 1, "at", at)
  at.x = 9
  seen.owner = { name = "troll" }
  Unit.set_data(unit, "owner", seen.owner)
  World.set_data(world, "chest", unit)
  seen.old = Vector3.zero() --! made stale-temp
end

function shutdown()
  collectgarbage()
  assert(Unit.get_data(unit, "loot", 1, "at").x == 1 and Unit.get_data(unit, "owner") == seen.owner)
  assert(Unit.has_data(unit, "loot") and not Unit.has_data(unit, "loot", 2) and world:get_data("chest") == unit)
  pcall(function() Unit.set_data(unit, "old", seen.old) end) --! stale-temp
  assert(Unit.get_data(unit, "old") == nil and seen.owner)
  Application.release_world(world)
  collectgarbage()
  assert(seen.owner == nil)
  print("done")
end
