-- `Managers`: players, worlds, time, events and spawning. Any other manager is a stand-in.
local native, use = ...
local game, stand_ins, events = use("game/level"), use("/stand_ins/guessing"), use("game/events")
local objects, steps, habits = use("game/objects"), use("steps"), use("host/habits")

local managers = {}

local Managers = stand_ins.new("Managers", { is_namespace = true })
_G.Managers = Managers

-- Its class is a global too, so that mods can hook it.
local function manager(name, class_name, methods)
  local class = stand_ins.new(class_name)
  for key, method in pairs(methods) do class[key] = method end
  _G[class_name] = class
  return stand_ins.new(name, { class = class })
end

Managers.package = manager("Managers.package", "PackageManager", use("game/packages").Manager)

-- Players

local function new_player(character, name)
  local function constant(value) return function() return value end end
  local is_human, id = character ~= game.bot, character == game.bot and 2 or 1
  character.unique_id = character.peer_id .. ":" .. id
  local player = stand_ins.new("player", { absent = { player_unit = true, remote = true, bot_player = true }, class = {
    name = constant(name), network_id = constant(character.peer_id), local_player_id = constant(id),
    unique_id = constant(character.unique_id),
    is_human_controlled = constant(is_human), is_player_controlled = constant(is_human),
    peer_id = IS_DARKTIDE and constant(character.peer_id) or character.peer_id,
    local_player = character == game.local_character, remote = character == game.teammate or nil,
    bot_player = not is_human or nil,
    unit_is_alive = function() return character.unit ~= nil end,
  } })
  getmetatable(player).on_absent = function(key)
    if key == "player_unit" then native.note_absent("The player's unit", "while they are alive in a mission", key) end
  end
  character.player = objects.born(player, 0)
end
new_player(game.local_character, "Local player")
new_player(game.teammate, "Teammate")
new_player(game.bot, "Bot")

-- The games hand out their own tables, so one that a mod keeps stays current.
local refills = {}

local function players(...)
  local characters, found = { ... }, {}
  refills[#refills + 1] = function()
    for _, character in ipairs(characters) do
      local is_there = game.world or character == game.local_character and game.has_joined
      found[character.unique_id] = is_there and not character.has_left and character.player or nil
    end
    return found
  end
  return refills[#refills]
end

local function refill_players()
  for _, refill in ipairs(refills) do refill() end
end

function managers.remove_teammate()
  game.teammate.has_left = true
  objects.retire(game.teammate.player, "The player who left")
  refill_players()
end

function managers.add_teammate()
  game.teammate.has_left = false
  new_player(game.teammate, "Teammate")
  refill_players()
end

local function local_player(_, id)
  if id == nil and not habits.local_player_id then
    return (native.note_absent("Darktide's local player", "by its id, as in local_player(1)", "local_player"))
  end
  if game.has_joined then return game.local_character.player end
  return (native.note_absent("The local player", "after the title screen", "local_player"))
end

local function owner(_, unit)
  if stand_ins.name_of(unit) then return local_player(nil, 1) end
  for _, character in ipairs(game.characters) do
    if unit ~= nil and character.unit == unit and character.player then
      if not character.has_left then return character.player end
      return (native.note_gone("A unit's player", "until they leave, which may be before their unit goes", "player"))
    end
  end
  if not native.is_dead(unit) then native.stand_in_used("unit, which no player owns") end
end

local function by_peer(_, peer_id) return (peer_id == game.teammate.peer_id and game.teammate or game.local_character).player end
local everyone = players(game.local_character, game.teammate, game.bot)

Managers.player = manager("Managers.player", "PlayerManager", {
  local_player = local_player, local_player_safe = local_player,
  players = everyone, human_and_bot_players = everyone,
  human_players = players(game.local_character, game.teammate), bot_players = players(game.bot),
  owner = owner, unit_owner = owner, player_by_unit = owner, player = by_peer, player_from_peer_id = by_peer,
  is_player_unit = function(self, unit) return owner(self, unit) ~= nil end,
})

getmetatable(Managers.player).absent = {}
for name in habits.player_manager_lacks:gmatch("%S+") do
  rawset(_G.PlayerManager, name, nil)
  getmetatable(Managers.player).absent[name] = true
end

-- Worlds, time and events

-- Those that mods have made, by name.
local worlds = {}
local is_lasting = {}
for name in habits.lasting_worlds:gmatch("%S+") do is_lasting[name] = true end

-- Each view makes worlds of its own, so a name that the running hook was given is one of those.
local function find_world(name)
  if name == "level_world" then return game.world end
  if worlds[name] or is_lasting[name] then return worlds[name] or game.menu_world end
  if type(name) == "string" and not (steps.current and steps.current.entry) then return nil end
  native.stand_in_used("world " .. tostring(name))
  return game.menu_world
end

local function world(_, name)
  local tell = habits.raises_without_world and native.raise_absent or native.note_absent
  local when = name == "level_world" and "in a mission" or "once something has made it"
  return find_world(name) or (tell(("The world %q"):format(name), when, "world"))
end

local function create_world(_, name)
  worlds[tostring(name)] = Application.new_world()
  return worlds[tostring(name)]
end

local function destroy_world(_, doomed)
  for name, made in pairs(worlds) do
    if doomed == name or doomed == made then
      worlds[name] = nil
      Application.release_world(made)
    end
  end
end

Managers.world = manager("Managers.world", "WorldManager", {
  world = world, has_world = function(_, name) return find_world(name) ~= nil end,
  create_world = create_world, destroy_world = destroy_world,
})

local is_in_level = false

local function has_timer(_, name) return is_in_level or name ~= habits.mission_timer end
local function time(_, name)
  if has_timer(nil, name) then return game.seconds() end
  local tell = habits.raises_without_timer and native.raise_absent or native.note_absent
  return (tell(("The timer %q"):format(name), "in a mission", "time"))
end
Managers.time = manager("Managers.time", "TimeManager", {
  has_timer = has_timer, time = time,
  delta_time = function() return game.dt end, mean_dt = function() return game.dt end,
})

Managers.event = manager("Managers.event", "EventManager", (events.new()))

-- What exists only in a level

local doomed = {}

local function spawn(_, resource, ...)
  local place = {}
  for index = 1, select("#", ...) do
    local argument = select(index, ...)
    if type(argument) == "userdata" then place[#place + 1] = argument end
  end
  return World.spawn_unit(game.world, resource, unpack(place))
end

local function spawn_with_extensions(...) return game.register(spawn(...)) end

-- Which other hooks run within the extensions' update is not known, so any hook may.
local function mark_for_deletion(_, unit)
  local its_world = Unit.world(unit)
  if habits.deletes_marked_at_once and not (steps.current and steps.current.entry and steps.current.entry.family) then
    World.destroy_unit(its_world, unit)
    return game.forget_the_dead()
  end
  doomed[#doomed + 1] = { unit = unit, site = native.here() }
end

local Spawner = {
  spawn_unit = spawn, spawn_local_unit = spawn, mark_for_deletion = mark_for_deletion,
  spawn_network_unit = spawn_with_extensions, spawn_local_unit_with_extensions = spawn_with_extensions,
}

local NO_LEVEL = { __index = function(_, name)
  native.note_absent("Managers.state." .. tostring(name), "in a mission", tostring(name))
end }
Managers.state = setmetatable({}, NO_LEVEL)

-- The level's managers, and its extension systems by name.
local state, systems, end_events

local function system(_, name)
  name = tostring(name)
  systems[name] = systems[name] or objects.born(stand_ins.new(name), 0)
  return systems[name]
end

-- Darktide makes it first of all (gameplay_state_init.lua).
function managers.begin_level() Managers.state.position_lookup = stand_ins.new("Managers.state.position_lookup") end

-- `mode` is one of the habits' game modes.
function managers.enter_level(mode)
  state, systems = stand_ins.new("Managers.state", { is_namespace = true }), {}
  is_in_level = true
  state.extension = stand_ins.new("Managers.state.extension", { class = { system = system } })
  state.unit_spawner = stand_ins.new("Managers.state.unit_spawner", { class = Spawner })
  state.player_unit_spawn = stand_ins.new("Managers.state.player_unit_spawn", { class = { owner = owner } })
  local function mode_name() return mode or habits.mission_modes[1] end
  state.game_mode = stand_ins.new("Managers.state.game_mode", { class = { [habits.mode_getter] = mode_name } })
  local of_events
  of_events, end_events = events.new()
  state.event = stand_ins.new("Managers.state.event", { class = of_events })
  setmetatable(Managers.state, { __index = state })
  refill_players()
end

function managers.leave_level()
  table.clear(setmetatable(Managers.state, NO_LEVEL))
  is_in_level = false
  end_events()
  for name, each in pairs(systems) do objects.retire(each, name) end
  for _, of_state in ipairs({ state, getmetatable(state).children }) do
    for name, each in pairs(of_state) do objects.retire(each, "Managers.state." .. tostring(name)) end
  end
  refill_players()
  doomed = {}
end

function managers.delete_marked_units()
  for _, each in ipairs(doomed) do
    native.on_behalf_of(each.site)
    if type(each.unit) == "userdata" and Unit.alive(each.unit) then World.destroy_unit(Unit.world(each.unit), each.unit) end
  end
  native.on_behalf_of(0)
  doomed = {}
end

return managers
