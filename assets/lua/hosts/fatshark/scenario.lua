-- What a scenario can do with mods, beyond what it can do with any game.
local native, use = ...
local entries, game, api = use("entries"), use("game/level"), native.scenario_api

function api.fire(name, arguments)
  local entry = entries.by_name[name] or error("no hook, command or keybind is called " .. tostring(name), 0)
  local is_parameter = {}
  for _, parameter in ipairs(entry.parameters) do is_parameter[parameter] = true end
  for parameter in pairs(arguments or {}) do
    if not is_parameter[parameter] then error(name .. " has no parameter called " .. tostring(parameter), 0) end
  end
  return select(2, entries.fire(entry, arguments))
end

function api.spawn(resource, ...)
  return game.register(World.spawn_unit(game.world or error("there is no level to spawn in yet", 0), resource, ...))
end

function api.player_unit() return game.unit_of(game.local_character) end
function api.enemy_unit() return game.unit_of(game.enemy) end
