-- The stock game's worlds, and the characters in its level.
local native, use = ...
local choices, habits, objects = use("choices"), use("host/habits"), use("game/objects")

local game = { ROOT = habits.root_node, visits = 0, dt = native.dt, has_joined = true }

-- What long frames have added to the engine's clock.
local skipped = 0
function game.tick() skipped = skipped + game.dt - native.dt end
function game.skip(seconds) skipped = skipped + seconds end
function game.seconds() return native.seconds() + skipped end

local positions, healthy = {}, {}
local alive = habits.has_lookups_outside_missions and positions or {}
_G.HEALTH_ALIVE = healthy

game.MISSION_GLOBALS = { POSITION_LOOKUP = positions, ALIVE = alive }
local function set_mission_globals(is_in_mission)
  local are_there = is_in_mission or habits.has_lookups_outside_missions
  for name, value in pairs(game.MISSION_GLOBALS) do rawset(_G, name, are_there and value or nil) end
end
set_mission_globals(false)
-- So that a nil from here can be traced to the dead unit that it came from.
setmetatable(positions, { __index = function(_, unit) native.is_dead(unit) end })

-- By unit: its `life`, and by name the game's `extensions`, mods' `own`, and those that it `lacks`.
game.entities = {}

local function character(title, role, resource, x, y, peer_id)
  local mark = resource:gsub("^.", string.upper) .. " dies"
  return { title = title, role = role, mark = mark, resource = "stock/" .. resource, x = x, y = y, peer_id = peer_id }
end

game.local_character = character("the local player's unit", "player", "player", 0, 0, "1100001000000a1")
game.teammate = character("a teammate's unit", "teammate", "teammate", 2, 0, "1100001000000b2")
game.bot = character("a bot's unit", "bot", "bot", -2, 0, "1100001000000a1")
game.enemy = character("an enemy", "enemy", "enemy", 0, 6)
game.pickup = character("a pickup", "pickup", "pickup", 1, 1)
-- The subject between turns. It lasts as long as the level.
game.bystander = character("an enemy", "enemy", "elite", 3, 8)
game.characters = { game.local_character, game.teammate, game.bot, game.enemy, game.bystander, game.pickup }

-- Whom the hooks are called about. A character's `cell` decides what is made up about it.
game.subject = game.enemy

function game.turn_to(subject)
  game.subject, choices.turn = subject, subject.cell or choices.level
end

-- The one whom the player watches.
function game.some_player()
  return game.local_character.is_dead and game.bot or game.local_character
end

-- Only a unit with extensions is in `ALIVE` and the other tables (Darktide's unit_spawner_manager.lua).
function game.admit(unit)
  game.entities[unit] = game.entities[unit] or { life = {}, extensions = {}, own = {}, lacks = {} }
  return game.entities[unit]
end

function game.register(unit)
  game.admit(unit)
  alive[unit], healthy[unit] = 1, true
  positions[unit] = Unit.world_position(unit, game.ROOT)
  return unit
end

local function remove_extensions(entity)
  for name, extension in pairs(entity.extensions) do objects.retire(extension, "The extension of " .. name) end
  entity.life.is_over, entity.extensions = true, {}
end

function game.kill(character)
  if not game.entities[character.unit] then return end
  healthy[character.unit] = nil
  remove_extensions(game.entities[character.unit])
end

local function forget(unit)
  remove_extensions(game.entities[unit])
  game.entities[unit], positions[unit], alive[unit], healthy[unit] = nil, nil, nil, nil
end

local function is_gone(unit) return not (unit and Unit.alive(unit)) end

-- Mods and scenarios destroy units too.
function game.forget_the_dead()
  for unit in pairs(game.entities) do
    if is_gone(unit) then forget(unit) end
  end
  for _, each in ipairs(game.characters) do
    if is_gone(each.unit) then each.unit = nil end
    if is_gone(each.first_person) then each.first_person = nil end
    if each.player and not each.has_left then rawset(each.player, "player_unit", each.unit) end
  end
end

local prop

-- A unit that nobody will miss. It lasts from level to level.
function game.prop()
  if is_gone(prop) then prop = World.spawn_unit(game.menu_world, "stock/prop") end
  return prop
end

function game.unit_of(character)
  if not game.world then return game.prop() end
  if is_gone(character.unit) then
    character.unit = game.register(World.spawn_unit(game.world, character.resource, Vector3(character.x, character.y, 0)))
    healthy[character.unit] = character ~= game.pickup or nil
    if character.player then character.player.player_unit = character.unit end
  end
  return character.unit
end

function game.first_person_unit(character)
  if not game.world then return game.prop() end
  if is_gone(character.first_person) then
    character.first_person = World.spawn_unit(game.world, "stock/first_person", Vector3(character.x, character.y, 1.7))
  end
  return character.first_person
end

function game.character_of(unit)
  for _, each in ipairs(game.characters) do
    if each.unit == unit then return each end
  end
end

function game.populate()
  for _, each in ipairs(game.characters) do
    if each ~= game.pickup and not each.is_dead then game.unit_of(each) end
  end
  game.first_person_unit(game.some_player())
end

function game.destroy(character)
  for _, unit in pairs({ character.unit, character.first_person }) do
    if not is_gone(unit) then World.destroy_unit(game.world, unit) end
  end
  game.forget_the_dead()
end

function game.some_level()
  return game.level or game.menu_level
end

function game.start()
  game.menu_world = Application.new_world()
  game.menu_level = World.load_level(game.menu_world, "stock/menu")
  game.prop()
end

function game.enter(is_empty)
  set_mission_globals(true)
  game.world, game.visits = Application.new_world(), game.visits + 1
  World.set_data(game.world, "physics_world", World.physics_world(game.world))
  game.level = World.load_level(game.world, "stock/level")
  if not is_empty then game.populate() end
end

local function release(world)
  for _, live in ipairs(Application.worlds()) do
    if live == world then Application.release_world(world) end
  end
end

function game.leave()
  release(game.world)
  game.world, game.level = nil, nil
  for _, each in ipairs(game.characters) do each.is_dead, each.cell = nil, nil end
  set_mission_globals(false)
  game.forget_the_dead()
end

function game.stop()
  game.leave()
  release(game.menu_world)
end

function game.refill_positions()
  game.forget_the_dead()
  for unit in pairs(positions) do positions[unit] = Unit.world_position(unit, game.ROOT) end
end

function game.update()
  if game.world and native.is_dead(game.world) then game.leave() end
  if game.world then World.update(game.world, native.dt) end
end

return game
