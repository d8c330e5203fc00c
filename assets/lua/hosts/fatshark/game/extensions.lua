-- `ScriptUnit`: the extensions of units.

---@type Native, fun(name: string): any
local native, use = ...
local choices, game, objects = use("choices"), use("game/level"), use("game/objects")
local stand_ins = use("/stand_ins/guessing")
---@type Habits
local habits = use("host/habits")

---@type table<string, boolean>
local is_the_games = {}
for name in (habits.systems or ""):gmatch("%S+") do is_the_games[name .. "_system"] = true end

--- A system that the game lacks is there only once the mod has added it.
---@param name string
---@return boolean
local function is_a_mods(name)
  if is_the_games[name] == nil then is_the_games[name] = not (habits.systems and native.mods_call("add_extension")) end
  return not is_the_games[name]
end

---@param unit any
---@param system_name any
---@return table?
local function extension(unit, system_name)
  if stand_ins.name_of(unit) then unit = game.prop() end
  if type(unit) ~= "userdata" or native.is_dead(unit) or not Unit.alive(unit) then return nil end
  local entity, name = game.admit(unit), tostring(system_name)
  if entity.own[name] then return entity.own[name] end
  if is_a_mods(name) then return (native.stand_in_used("unit, which has no " .. name)) end
  if game.is_in_hub and habits.hub_lacks:find("%f[%w_]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]") then
    return (native.note_absent("The extension of " .. name, "in a mission", name))
  end
  if entity.life.is_over then return (native.stand_in_used("corpse, which has no extensions")) end
  entity.extensions[name] = entity.extensions[name]
    or objects.born(stand_ins.new(name, {
      word = name, life = entity.life, character = game.character_of(unit), class = { unit = unit, _unit = unit },
    }), 0)
  return entity.extensions[name]
end

--- Not every unit has every extension.
---@param unit any
---@param system_name any
---@return table?
local function has_extension(unit, system_name)
  local entity, name = game.entities[unit], tostring(system_name)
  if entity and choices.variant and not entity.own[name] and choices.mishap("lacks " .. name, 0.01) then
    return (native.withhold(name))
  end
  if not entity or entity.own[name] or entity.extensions[name] then return extension(unit, name) end
  if entity.lacks[name] == nil then entity.lacks[name] = choices.chance(choices.turn, "lacks " .. name, 0.12) end
  if entity.lacks[name] then return (native.stand_in_used("lack of the extension of " .. name)) end
  return extension(unit, name)
end

--- A mod's own extension is an instance of its class, which only `remove_extension` deletes (their script_unit.lua).
---@param context any
---@param unit any
---@param class_name string
---@param system_name any
---@return table
local function add_extension(context, unit, class_name, system_name, ...)
  local class, entity = rawget(rawget(_G, "CLASS"), class_name) or _G[class_name], game.entities[unit]
  if not entity and type(unit) == "userdata" and Unit.alive(unit) then entity = game.admit(unit) end
  local object = class:new(context, unit, ...)
  if entity then entity.own[tostring(system_name)] = object end
  return object
end

---@param unit any
---@param system_name any
local function remove_extension(unit, system_name)
  local entity, name = game.entities[unit], tostring(system_name)
  local object = entity and entity.own[name]
  if object and object.delete then object:delete(unit) end
  if entity then entity.own[name], entity.extensions[name], entity.lacks[name] = nil, nil, true end
end

local ScriptUnit = stand_ins.new("ScriptUnit")
ScriptUnit.extension, ScriptUnit.has_extension, ScriptUnit.extension_input = extension, has_extension, extension
ScriptUnit.add_extension = add_extension
if IS_DARKTIDE then ScriptUnit.remove_extension = remove_extension end
rawset(_G, "ScriptUnit", ScriptUnit)
