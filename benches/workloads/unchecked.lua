-- Puts the functions of unchecked.rs where scripts expect them.
local f, any_light = ...
debug.setmetatable(any_light, { __add = f.add, __sub = f.sub, __mul = f.mul, __index = f.index })
Vector3 = setmetatable({ cross = f.cross, normalize = f.normalize, to_elements = f.to_elements }, { __call = f.new })
Vector3Box = setmetatable({}, { __call = f.new_box })
World = { spawn_unit = f.spawn, destroy_unit = f.destroy }
Unit = { local_position = f.position }
ResourcePackage = { load = f.advance, flush = f.advance }
Application = {
  new_world = function() return any_light end, release_world = function() end,
  resource_package = f.new_package, release_resource_package = f.release_package,
}

local function object(methods)
  return function()
    local userdata = newproxy(true)
    getmetatable(userdata).__index = methods
    return userdata
  end
end
UE = {
  TArray = object({ Add = f.array_add, Get = f.array_get, Clear = f.array_clear }),
  TMap = object({ Add = f.map_add, Find = f.map_find, Clear = f.map_clear }),
}
return { __index = { unbox = f.unbox }, __gc = f.finalise }
