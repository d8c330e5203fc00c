-- The `UE` table as UnLua has it: any class, struct or enum that a script names is there (`UELib.cpp`).

---@type Native, fun(name: string): any
local native, use = ...
local calls, habits, methods, objects = use("calls"), use("habits"), use("methods"), use("objects")
local absent, stand_ins, structs = use("absent"), use("stand_ins"), use("structs")
local namespace = rawget(_G, "UE")

---@param name string
---@return table
local function enum(name)
  local count, names = 0, {}
  ---@type table<string, any>
  local values = {
    GetMaxValue = function() return count end,
    GetNameStringByValue = function(_, value) return names[value] or name end,
  }
  values.GetDisplayNameTextByValue, values.GetNameByValue = values.GetNameStringByValue, values.GetNameStringByValue
  return setmetatable(values, { __index = function(_, key)
    values[key], names[count], count = count, key, count + 1
    return values[key]
  end })
end

--- It is a constructor and a type of element, and has the struct's static functions.
---@param name string
---@return userdata
local function struct(name)
  structs.new(name)
  return native.find_struct(name) --[[@as userdata]]
end

local constructors = native.debug.getmetatable(struct("FRotator"))
local name_of = constructors.__tostring
function constructors.__call(constructor, ...)
  return structs.fill(structs.new(name_of(constructor):match("(%w+)]$")), ...)
end
function constructors.__index(_, key) return calls.function_for(tostring(key)) end

---@param name string
---@return userdata
local function class(name)
  local object = native.class_object(name)
  local record = objects.record_of(object)
  record.written = { StaticClass = function() return object end }
  if name == "UClass" then
    record.written.Load = calls.exposed(function(path) return native.load_asset(tostring(path), true) end)
  end
  return object
end

setmetatable(namespace, { __index = function(_, name)
  if type(name) ~= "string" then return nil end
  local make = name:find("^E%u") and enum or name:find("^F%u") and struct or name:find("^[UA]%u") and class
  rawset(namespace, name, (make or stand_ins.new)(name))
  return rawget(namespace, name)
end })

-- As types of elements (`PropertyRegistry.cpp`).
for name in ("int32 int64 uint8 float double bool"):gmatch("%S+") do namespace[name] = name end
for name in ("int8 int16 uint16 uint32 uint64"):gmatch("%S+") do namespace[name] = "int64" end

namespace.NewObject = calls.exposed(function(of, outer, _, module_name, initializer)
  return methods.make(of, "free", outer, module_name, initializer)
end)
namespace.LoadObject, namespace.LoadClass = calls.exposed(habits.functions.Load), namespace.UClass.Load
namespace.FSoftObjectPath, namespace.FSoftClassPath = namespace.TSoftObjectPtr, namespace.TSoftClassPtr
_G.UE4 = namespace
_G.NewObject, _G.LoadObject, _G.LoadClass = namespace.NewObject, namespace.LoadObject, namespace.LoadClass

-- Before version 2.2, a build could have every type as a global. And any game's C++ can add more.
setmetatable(_G, { __index = function(_, name)
  local is_a_type = type(name) == "string" and name:find("^[AEFTU]%u%u?%l") and not native.mods_set_global(name)
  return is_a_type and namespace[name] or absent.global(name)
end })
