-- The `UnLua` table, and the globals of its older versions (`UnLuaLib.cpp`).

---@type Native, fun(name: string): any
local native, use = ...
local modules, stand_ins = use("modules"), use("stand_ins")
local library = rawget(_G, "UnLua")

---@param instance table
---@param key any
---@return any
local function index(instance, key) return modules.inherited(getmetatable(instance), key) end

---@param super string? The name of the module that it derives from.
---@return table
function library.Class(super)
  local class = { __index = index, Super = super and _G.require(super) or nil }
  modules.classes[class] = true
  return class
end

library.Log, library.LogWarn, library.LogError, library.FTextEnabled = print, print, print, false
library.PackagePath = "Content/Script/?.lua;Plugins/UnLua/Content/Script/?.lua"
function library.HotReload() end

--- A handler becomes one more of the module's functions, under a name like those that UnLua binds by itself.
---@param class table
---@param name string
---@param handler function
local function bind(class, name, handler)
  while rawget(class, name) do name = name .. "+" end
  rawset(class, name, handler)
end

---@param class table
---@param name any
---@param event any
---@param handler function
local function bind_event(class, name, event, handler)
  bind(class, tostring(name):match("[^./]*$") .. "_" .. tostring(event), handler)
end

library.Input = { BindKey = bind_event, BindAction = bind_event, BindAxis = bind }
library.EnhancedInput = { BindAction = bind_event }

_G.Class, _G.UEPrint = library.Class, print
local loaded = native.modules
loaded.UnLua, loaded["UnLua.Input"], loaded["UnLua.EnhancedInput"] = library, library.Input, library.EnhancedInput
-- These would talk to an editor, or replace `require`.
for _, name in ipairs({ "LuaPanda", "UnLuaHotReload", "UnLua.HotReload" }) do loaded[name] = stand_ins.new(name) end
