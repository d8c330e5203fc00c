-- An effect's variable has an index for the rest of the run.
--! prints asked; incomplete; args --set limits.memory_mib=16
local world, text = Application.new_world(), string.rep("x", 100000)
for _ = 1, 300 do World.find_particles_variable(world, "smoke", text) end
print("asked")
for i = 1, 300 do World.find_particles_variable(world, "smoke", text .. i) end --! over-limit
