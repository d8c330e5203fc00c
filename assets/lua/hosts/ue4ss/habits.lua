-- How UE4SS hands values to Lua.

---@type Native
local native = ...
local new_string = UE.FString

---@class Ue4ssHabits: UnrealHabits
local habits = { has_struct_results = false, functions = {}, text = new_string, nothing = tostring }

--- What a mod's files see as their globals, beside Lua's own.
---@type table<string, any>
habits.globals = {}

local ANSWERS = {
  IsValid = function() return false end, GetFullName = function() end, GetAddress = function() return 0 end,
  type = function() return "UObject" end,
}

-- Its members are invalid objects too, so that a chain of them needs one test (`LuaUObject.hpp`).
local Null = { __newindex = function() end, __len = function() return 0 end }

function Null.__index(null, key)
  native.stand_in_used("absence of " .. rawget(null, Null))
  return ANSWERS[key] or null
end

function Null.__call(null) native.raise_null(rawget(null, Null)) end
function Null.__tostring() return "UObject: 0000000000000000" end

---@param name string
---@return table
function habits.nothing(name) return setmetatable({ [Null] = name }, Null) end

---@param value any
---@return boolean
function habits.is_null(value) return getmetatable(value) == Null end

return habits
