-- The project's modules: how they load, what kind of object each is for, and which of its functions the game calls.

---@type Native, fun(name: string): any
local native, use = ...
local classes, entries = use("classes"), use("entries")

---@class Module
---@field name string
---@field path string
---@field class string
---@field blueprint? string
---@field table? table What it returned.
---@field role? Role|"object"
---@field events? { name: string, when: string }[] The functions that the game calls as it goes on.
---@field playing? integer How many of its objects are in play.

local modules = {}

---@type Module[], string?
local all, startup = native.hosted()
modules.all = all

--- The tables that `UnLua.Class` has made.
---@type table<table, true>
modules.classes = setmetatable({}, { __mode = "k" })

--- The events that only one kind of object has.
local ROLE_BY_EVENT = {
  { "Construct", "widget" }, { "PreConstruct", "widget" }, { "OnInitialized", "widget" }, { "Destruct", "widget" },
  { "OnListItemObjectSet", "widget" }, { "BlueprintUpdateAnimation", "animation" }, { "ReceiveInit", "lasting" },
  { "BlueprintInitializeAnimation", "animation" }, { "K2_ActivateAbility", "object" }, { "Received_Notify", "object" },
}

--- As UnLua's `Index` does (`UnLuaLib.cpp`).
---@param class table?
---@param key any
---@return any
function modules.inherited(class, key)
  for _ = 1, 100 do
    if type(class) ~= "table" then return nil end
    if rawget(class, key) ~= nil then return rawget(class, key) end
    class = rawget(class, "Super")
  end
end

---@param module Module
---@return Role|"object"
local function role_of(module)
  local declared = native.declared_lineage(module.class)[2] and classes.role_of(module.class)
  if declared then return declared end
  for _, event in ipairs(ROLE_BY_EVENT) do
    if modules.inherited(module.table, event[1]) then return event[2] end
  end
  return classes.role_of(module.class) or "actor"
end

---@param name string
---@return Module?
function modules.named(name)
  for _, module in ipairs(all) do
    if module.name == name:gsub("/", ".") and module.table then return module end
  end
end

---@param class string
---@return Module?
function modules.for_class(class)
  for _, ancestor in ipairs(native.declared_lineage(class)) do
    for _, module in ipairs(all) do
      if module.class == ancestor and module.table then return module end
    end
  end
end

--- Whether the module, or one that it derives from, does more with a function than define it.
---@param module Module
---@param key string
---@return boolean
function modules.is_its_own_business(module, key)
  local class, definitions = module.table, 0
  while type(class) == "table" and definitions < 100 do
    for _, other in ipairs(all) do
      if other.table == class and native.script_uses(other.path, key, rawget(class, key) ~= nil) then return true end
    end
    class, definitions = rawget(class, "Super"), definitions + 1
  end
  return false
end

---@param module Module
local function load(module)
  local function body() module.table = require(module.name) end
  local entry = entries.describe({ mod = module, kind = "load", name = module.name, body = body })
  entry.doubt = "the order in which the game loads its modules"
  entries.call(entry)
  module.table = modules.classes[module.table] and module.table or nil
  module.role = module.table and role_of(module)
end

function modules.load_all()
  if startup and not modules.named(startup) then load({ name = startup, path = "", class = "" }) end
  for _, module in ipairs(all) do load(module) end
end

return modules
