-- Decides whether `self.X` is a property, which holds its object, or a field of a Lua table, which holds nothing.

---@type Native, fun(name: string): any
local native, use = ...
local calls, habits, instances, modules = use("calls"), use("habits"), use("instances"), use("modules")
local names, objects, usage = use("names"), use("objects"), use("/stand_ins/usage")

--- The properties of the engine's own classes that scripts set objects in, for projects that have no stubs.
local ENGINES_OWN = names.set_of([[Owner Instigator RootComponent Controller Pawn PlayerState DefaultPawnClass HUDClass
  PlayerControllerClass GameStateClass PlayerStateClass SpectatorClass AIControllerClass PlayerCameraManagerClass
  CheatClass Mesh]])

--- Gives nil where nothing tells.
---@param class string
---@param key any
---@return boolean?
local function is_a_property(class, key)
  if type(key) ~= "string" then return false end
  local declared, in_blueprint = native.declared_member(class, key), native.blueprint_names(class, key)
  if declared then return declared.type ~= nil end
  if in_blueprint or ENGINES_OWN[key] then return true end
  if in_blueprint == false or select(2, native.declared_lineage(class)) then return false end
end

--- A script may bind a module to an object of any class as it makes that.
---@param object userdata
---@param module Module
---@return string
local function class_of(object, module)
  local record = objects.record_of(object)
  return record and native.declared_lineage(record.class)[2] and record.class or module.class
end

-- `Overridden` has the Blueprint's own functions, which are not at hand.
local overridden = setmetatable({}, { __index = function(_, key) return calls.function_for(tostring(key)) end })

function habits.own_member(object, key)
  if key == "IsValid" then return true, calls.exposed(habits.functions.IsValid) end
  local module = instances.module_of(object)
  if not module then return false end
  local value = instances.fields_of(object)[key]
  if value == nil then value = modules.inherited(module.table, key) end
  -- A call of a replicated function ends in the module's own with this suffix.
  if value == nil and type(key) == "string" then value = modules.inherited(module.table, key .. "_RPC") end
  if value == nil then value = key == "Overridden" and overridden or key == "Object" and object or nil end
  if value ~= nil or key == "Super" or type(key) ~= "string" then return true, value end
  -- What the scripts set is nil until they do, unless the line counts on the Blueprint's default.
  local is_property = is_a_property(class_of(object, module), key)
  if is_property or not usage.is_own_field(key) then return false end
  return is_property == false or not usage.of_field(key).must_be_there, nil
end

function habits.keeps_in_lua(object, key, value)
  local module = instances.module_of(object)
  if not module then return false end
  local is_property = is_a_property(class_of(object, module), key)
  local is_for_lua_alone = type(value) == "function" or type(value) == "table" and not native.stand_in_name(value)
  if is_property and not is_for_lua_alone then
    instances.fields_of(object)[key] = nil
    return false
  end
  if is_property == nil then native.doubt(value, tostring(key) .. " is no UPROPERTY of " .. module.class) end
  instances.fields_of(object)[key] = value
  return true
end

-- In UnLua such an object is a table.

for _, name in ipairs({ "rawget", "rawset", "next", "pairs" }) do
  local body = _G[name]
  _G[name] = function(source, ...)
    return body(instances.module_of(source) and instances.fields_of(source) or source, ...)
  end
end

function _G.type(value)
  local of = type(value)
  if of == "userdata" then return instances.module_of(value) and "table" or of end
  return of == "table" and native.stand_in_name(value) and "userdata" or of
end
