-- `class`, as both games have it in their class.lua.

---@type Native, fun(name: string): any
local native, use = ...
local families, globals, objects = use("families"), use("game/globals"), use("game/objects")
local stand_ins = use("/stand_ins/guessing")
---@type Habits
local habits = use("host/habits")

local NOT_INHERITED = { __class_name = true, __index = true, delete = true, new = true, super = true }

---@type table<string, table>
local by_name = setmetatable({}, { __index = function(_, name) return globals.named(name) end })
rawset(_G, "CLASS", by_name)
rawset(_G, "CLASSES", by_name)

---@param super table?
---@param name string?
---@return table
local function new_class(super, name)
  local class = { super = super, __class_name = name }
  class.__index = class
  function class.new(_, ...)
    local object = objects.born(families.instance_of(class))
    if not object.init then return object end
    if habits.new_gives_results then return object, object:init(...) end
    object:init(...)
    return object
  end
  function class.delete(object, ...)
    if object.destroy then object:destroy(...) end
    objects.delete(object, name or "The object", native.here())
  end
  return class
end

--- The parent's methods are copied, so one that it gains later is not inherited. A stand-in has no list of its own.
---@param class table
---@param super table
local function inherit(class, super)
  for key, value in next, super do
    if not NOT_INHERITED[key] then class[key] = value end
  end
  setmetatable(class, stand_ins.name_of(super) and { __index = super } or getmetatable(super))
end

--- Darktide's takes names, and Vermintide's tables. Both keep a class that is declared again.
---@param own string|table|nil
---@param super string|table|nil
---@return table
local function declare(own, super)
  local parent = type(super) == "string" and globals.named(super) or super --[[@as table?]]
  local name = type(own) == "string" and own or nil
  local class = name and rawget(by_name, name) or own
  if type(class) ~= "table" or stand_ins.name_of(class) then class = new_class(parent, name) end
  if name then by_name[name] = class end
  if type(parent) == "table" then inherit(class, parent) end
  return class
end
rawset(_G, "class", declare)
