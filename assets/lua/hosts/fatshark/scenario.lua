-- What a scenario can do with mods, beyond what it can do with any game.
local native, use = ...
local entries, game, api = use("entries"), use("game/level"), native.scenario_api

local function tell(ok, ...)
  if not ok then return native.print("error: it was cut short: " .. tostring((...))) end
  if select("#", ...) == 0 then return native.print("It ran to its end, and returned nothing.") end
  native.print_values("It ran to its end, and returned ", ...)
  return ...
end

function api.fire(name, arguments)
  local entry = entries.by_name[name] or error("no hook, command or keybind is called " .. tostring(name), 0)
  local is_parameter = {}
  for _, parameter in ipairs(entry.parameters) do is_parameter[parameter] = true end
  for parameter in pairs(arguments or {}) do
    if not is_parameter[parameter] then error(name .. " has no parameter called " .. tostring(parameter), 0) end
  end
  if not native.is_by_hand then return select(2, entries.fire(entry, arguments)) end
  local given = { [entries.TELLS] = true }
  for parameter, value in pairs(arguments or {}) do given[parameter] = value end
  return tell(entries.fire(entry, given))
end

function api.spawn(resource, ...)
  return game.register(World.spawn_unit(game.world or error("there is no level to spawn in yet", 0), resource, ...))
end

function api.player_unit() return game.unit_of(game.local_character) end
function api.enemy_unit() return game.unit_of(game.enemy) end
