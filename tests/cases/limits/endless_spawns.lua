--! prints started; incomplete; args --set limits.handles=1000
print("started")
local world = Application.new_world()
while true do pcall(World.spawn_unit, world, "rat") end --! over-limit
