--! prints done; says colon-call: Vector3.length(v; says wrong-type: has no field health; says wrong-type: :unbox()
local world = Application.new_world()
local unit, v, q = World.spawn_unit(world, "car"), Vector3(1, 2, 3), Quaternion.identity()
pcall(function() local n = v:length() end) --! colon-call
pcall(function() unit:anything(1, 2) end) --! colon-call
pcall(function() local alive = Unit:alive(unit) end) --! colon-call
pcall(function() local w = Application:new_world() end) --! colon-call
pcall(function() local n = unit.health end) --! wrong-type
pcall(function() unit.health = 3 end) --! wrong-type
pcall(function() local n = v[4] end) --! wrong-type
pcall(function() local n = q.x end) --! wrong-type
pcall(function() local p = v * v end) --! wrong-type
pcall(function() local p = q * q end) --! wrong-type
pcall(function() local p = v + 1 end) --! wrong-type
pcall(function() local p = v + Vector3Box() end) --! wrong-type
pcall(function() v.x = "far" end) --! wrong-type
pcall(function() local p = Vector3(1, 2) end) --! wrong-type
pcall(function() local alive = Unit.alive(v) end) --! wrong-type
pcall(function() local u = World.spawn_unit(world:physics_world(), "car") end) --! wrong-type
pcall(function() local u = World.spawn_unit(newproxy(), "car") end) --! wrong-type
pcall(function() local u = World.spawn_unit(world, "") end) --! missing-asset
assert(Vector3.equal(v, Vector3(1, 2, 3)) and world:num_units() == 1 and #Application.worlds() == 1)

local box = Vector3Box(1, 2, 3)
box.y, box[3] = 5, 6
function Vector3Box.sum(self) return self.x + self[2] + self.z end
assert(box:sum() == 12 and Script.type_name(box) == "Vector3Box" and Script.type_name(Color(1, 2, 3)) == "Vector4")
assert(tostring(q) == "Vector4(0, 0, 0, 1)" and tostring(unit):match("^%[Unit '#ID%[%x+%]'%]$"))
assert(Unit.world(unit) == world and world:physics_world() == world:physics_world())
Application.release_world(world)
assert(tostring(unit) == "[Unit (deleted)]" and Script.type_name(unit) == "Unit" and not Unit.alive(nil))
print("done")
