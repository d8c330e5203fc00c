-- A unit gets a node for any name, and they go with it.
--! prints gone; incomplete; args --set limits.memory_mib=16
local world, text = Application.new_world(), string.rep("x", 100000)
for _ = 1, 300 do
  local unit = World.spawn_unit(world, "rat")
  Unit.node(unit, text)
  World.destroy_unit(world, unit)
end
print("gone")
local unit = World.spawn_unit(world, "rat")
for i = 1, 300 do Unit.node(unit, text .. i) end --! over-limit
