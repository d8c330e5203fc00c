-- A hook's parameter: a pointer into the caller's stack, with `get` and `set`.

---@type Native, fun(name: string): any
local native, use = ...
local calls, entries, structs, usage = use("calls"), use("entries"), use("structs"), use("/stand_ins/usage")

local parameters = {}

--- It asks for its value when a script first does, since the variable that takes it may be the better named.
---@param name string
---@param make fun(receiver: Described?): any
---@return userdata
function parameters.new(name, make)
  local parameter, value = structs.new("RemoteUnrealParam", nil, name), nil
  local function get(spelled)
    local facts = usage.of_call(spelled)
    if value == nil then value = make(facts.receivers[1] or facts.key.shape and facts.key or nil) end
    return value
  end
  local function set(_, other) value = other end
  local methods = {
    get = function() return get("get") end, Get = function() return get("Get") end, set = set, Set = set,
    type = function() return "RemoteUnrealParam" end, IsValid = function() return true end,
  }
  calls.known_of(parameter).index = function(key) return methods[key] or get(key)[key] end
  return parameter
end

--- One that ends with the running entry, as does a struct that it gives.
---@param name string
---@param lend function
---@param of string? Its declared type.
---@return userdata
function parameters.made_up(name, lend, of)
  return lend(parameters.new(name, function(receiver)
    local value = entries.argument(name, of, receiver)
    -- A string or a name is copied out.
    return native.type_of_value(value) ~= "FString" and lend(value) or value
  end))
end

---@param name string
---@param value any
---@return userdata
function parameters.of(name, value) return parameters.new(name, function() return value end) end

return parameters
