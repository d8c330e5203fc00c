-- Names that nothing uses are let go, but those of living units stay.
--! prints asked; incomplete; args --set limits.memory_mib=16
local world, text = Application.new_world(), string.rep("x", 100000)
for i = 1, 300 do Application.can_get("unit", text .. i) end
print("asked")
for i = 1, 300 do World.spawn_unit(world, text .. i) end --! over-limit
