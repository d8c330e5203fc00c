--! prints done
local m = Matrix4x4.identity()
local v = Vector3.zero()
assert(Script.temp_byte_count() == 80)
pcall(function() Script.set_temp_byte_count(16) end) --! wrong-type
pcall(function() Script.set_temp_byte_count(96) end) --! wrong-type
pcall(function() Script.set_temp_byte_count(65) end) --! wrong-type
pcall(function() Script.set_temp_byte_count(-16) end) --! wrong-type
pcall(function() Script.set_temp_byte_count(0 / 0) end) --! wrong-type
assert(v.x == 0)
Script.set_temp_count((Script.temp_count()))
Script.set_temp_byte_count(0) --! ended stale-temp
pcall(function() Matrix4x4Box(m) end) --! stale-temp
print("done")
