-- The data that the game's own units carry, such as a breed or a pickup's type.

---@type Native, fun(name: string): any
local native, use = ...
local game, stand_ins = use("game/level"), use("/stand_ins/guessing")
local usage, varying = use("/stand_ins/usage"), use("/stand_ins/varying")

local get_data, set_data = Unit.get_data, Unit.set_data
-- Our own `Unit` is a copy.
local scripts_unit = rawget(_G, "Unit")

--- Only what a script compares or looks into is made up. The rest is likelier its own, and not yet set.
---@param key string
---@return any
local function made_up(key)
  local facts = usage.of_call("get_data")
  local described = facts.receivers[1] or facts.key
  if described.shape == "object" and not varying.is_missing(described, key, true) then
    return stand_ins.new(key, { label = key, word = key })
  end
  return described.words[1] and varying.value(described, "string", key) or nil
end

---@param unit any
---@return any
function scripts_unit.get_data(unit, ...)
  local value, key = get_data(unit, ...), ...
  if value ~= nil or not game.entities[unit] or select("#", ...) ~= 1 or type(key) ~= "string" then return value end
  value = made_up(key)
  if value ~= nil then
    native.stand_in_used("data " .. key)
    set_data(unit, key, value)
  end
  return value
end
