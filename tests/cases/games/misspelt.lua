--! prints done; says script-error: did you mean World.spawn_unit?; says script-error: did you mean Quaternion?
--! says script-error: did you mean World.num_units?; says script-error: did you mean Vector3.length?
local world, frame = Application.new_world(), 0
function update()
  frame = frame + 1
  if frame == 1 then stingray.World.spawn_unti(world, "rat") end --! script-error
  if frame == 2 then local turn = Quaterion.identity() end --! script-error
  if frame == 3 then world:numunits() end --! script-error
  if frame == 4 then Vector3.lenght(Vector3.zero()) end --! script-error
  print("done")
end
