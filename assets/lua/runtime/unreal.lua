-- The parts of the UE table that call back into Lua, and loops over its containers.
local native, _, entry_points, UE = ...
local real_pairs, real_ipairs, type = pairs, ipairs, type

_G.UE = setmetatable(UE, {
  -- Declared structs and classes, and the engine's own classes, by name.
  __index = function(_, name)
    if type(name) == "string" then
      return native.find_struct(name) or native.find_class(name)
    end
  end,
})
UnLua = { Ref = native.pin, Unref = native.unpin }

function UE.Function(parameters, body)
  local signature, has_result = native.declare_parameters(parameters, body)
  local pass, pass_result = native.pass, native.pass_result
  if has_result then
    return function(...) return (pass_result(signature, (body(pass(signature, body, ...))))) end
  end
  return function(...)
    return body(pass(signature, body, ...))
  end
end

local function collect_garbage()
  -- What a finalised userdata held is free only in the collection after.
  entry_points.sweep()
  entry_points.collect()
  native.collect_objects()
end
UE.CollectGarbage = collect_garbage

function entry_points.collect_objects()
  if native.has_objects() then return collect_garbage() end
end

-- This LuaJIT ignores __pairs. Tables still get the real `next`, which loops are compiled for.
local function with_containers(real)
  return function(value)
    local iterator = type(value) == "userdata" and native.iterate(value)
    if iterator then return iterator end
    return real(value)
  end
end
pairs, ipairs = with_containers(real_pairs), with_containers(real_ipairs)
