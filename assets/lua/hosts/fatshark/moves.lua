-- The moves that the real game can make in each of its states. The tape says which comes next.

---@type Native, fun(name: string): any
local native, use = ...
local choices, exercise, handed, loader = use("choices"), use("exercise"), use("handed"), use("loader")
local game, managers, packages = use("game/level"), use("game/managers"), use("game/packages")
local acts, add = exercise.acts, exercise.add

---@type Habits
local habits = use("host/habits")

local TITLE, STATES = habits.title_state, habits.mission_states
-- Long frames let a mod's timers run out in few of them.
local LONG_FRAME, LONG_FRAMES = 1, 12

-- The character whose beginnings have been called, and whose endings have not.
---@type table?
local current = nil

---@param sentence string
local function tell(sentence) acts.note(sentence, (sentence:gsub("^%u", string.lower))) end

local function act()
  local is_backwards = choices.chance(choices.move, "backwards", 0.5)
  add(function() acts.in_role("now and then", is_backwards) end, function() acts.in_role("typed", is_backwards) end)
end

-- Missions

local function make_world()
  acts.change_state("exit", "StateLoading")
  tell(game.visits == 0 and "A mission starts" or "Another mission starts")
  game.has_joined, game.is_hushed = true, true
  game.enter(true)
end

local function fill_world()
  managers.enter_level()
  game.populate()
  game.is_hushed, game.subject = false, game.bystander
  acts.have_entered({ STATES[#STATES] })
end

-- Darktide's managers, timer and units come in later frames (gameplay_state_init.lua). Vermintide makes them at once.
local function enter()
  add(function()
    make_world()
    if STATES[2] then acts.change_state("enter", STATES[1]) else fill_world() end
  end)
  if STATES[2] then add(fill_world) end
end

local function leave()
  add(function()
    acts.leave("The mission ends", "the mission ended")
    current = nil
  end)
  add(nil)
end

-- Characters

---@param character table
---@param sentence string
---@return fun()
local function appears(character, sentence)
  return function()
    add(function()
      current, game.subject, choices.turn = character, character, choices.move
      packages.are_held = choices.chance(choices.move, "slow answers", 0.5)
      tell(sentence .. (packages.are_held and ", while loads and answers are slow" or ""))
      acts.begin()
    end)
    act()
  end
end

---@param character table
local function despawn(character)
  game.destroy(character)
  current, game.subject, packages.are_held = nil, game.bystander, false
end

-- Health ends at the kill and the extensions may go next, but the unit stays until it is despawned.
local function enemy_dies()
  add(function()
    tell("The enemy is killed")
    acts.finish({ unit = true })
    game.kill(game.enemy)
    game.subject = game.bystander
  end)
  add(function()
    tell("Its corpse is despawned")
    despawn(game.enemy)
  end)
  add(nil)
end

local function teammate_leaves()
  add(function()
    tell("The teammate leaves, and another joins")
    acts.finish({ unit = true, player = true })
    loader.send("on_user_left", game.teammate.player)
    despawn(game.teammate)
    managers.replace_teammate()
    game.populate()
    loader.send("on_user_joined", game.teammate.player)
  end)
  add(nil)
end

-- Which hooks the game calls meanwhile is not known, so none is.
local function player_dies()
  add(function()
    tell("The player dies, and their unit is despawned")
    acts.finish({ unit = true, player = true })
    despawn(game.local_character)
    game.is_hushed = true
  end)
  add(nil, function() acts.in_role("typed") end)
  add(function()
    tell("The player respawns")
    game.populate()
    game.is_hushed = false
  end)
end

-- At any time

local function wait()
  add(function()
    tell(LONG_FRAME * LONG_FRAMES .. " seconds pass")
    game.dt = LONG_FRAME
  end)
  for _ = 2, LONG_FRAMES do add(nil) end
  add(function() game.dt = native.dt end)
end

local function change_setting()
  add(function()
    local mod = choices.pick(choices.move, "mod", loader.all)
    local id, value = loader.change_a_setting(mod)
    if id then tell(("The player sets %s to %s"):format(id, tostring(value))) end
  end)
end

local function switch_off_and_on()
  add(function() acts.switch_off_and_on("The mod is switched off and on") end)
end

---@class Move
---@field name string
---@field weight number
---@field make fun()

---@param list [string, number, fun()][]
---@return Move[]
local function moves(list)
  local all = { { name = "wait", weight = 0.4, make = wait }, { name = "setting", weight = 1, make = change_setting } }
  all[#all + 1] = { name = "switch", weight = 0.3, make = switch_off_and_on }
  for _, move in ipairs(list) do all[#all + 1] = { name = move[1], weight = move[2], make = move[3] } end
  return all
end

local OUTSIDE = moves({ { "enter", 8, enter } })
local BETWEEN_TURNS = moves({
  { "enemy", 5, appears(game.enemy, "An enemy spawns") },
  { "teammate", 2, appears(game.teammate, "A teammate comes into play") },
  { "player", 3, appears(game.local_character, "The player comes into play") },
  { "leave", 0.5, leave },
})
---@type table<table, Move[]>
local IN_A_TURN = {}
for character, ending in pairs({
  [game.enemy] = enemy_dies, [game.teammate] = teammate_leaves, [game.local_character] = player_dies,
}) do
  IN_A_TURN[character] = moves({ { "act", 2, act }, { "end", 6, ending }, { "leave", 1, leave } })
end

-- Mods load at the title screen, and again when the player reloads them.
game.has_joined = not choices.chance(choices.move, "title screen", 0.4)
if loader.varies_settings then native.mark("The mod loads, with other settings than its defaults") end
if not game.has_joined then
  add(function()
    tell("The game is at its title screen")
    acts.change_state("enter", TITLE)
  end)
  add(function() acts.change_state("exit", TITLE) end)
end
add(function()
  tell("The loading screen shows")
  acts.change_state("enter", "StateLoading")
end)

-- A load's callback may be what releases it, so a run does not end on a pending one.
local function settle()
  packages.are_held = false
  add(nil)
  add(nil, nil, packages.are_loading)
  add(native.end_run)
end

local played = 1

function exercise.plan_more()
  played = played + 1
  if not choices.tape[played] then return settle() end
  choices.move = choices.tape[played]
  choices.weighted(choices.move, not game.world and OUTSIDE or current and IN_A_TURN[current] or BETWEEN_TURNS).make()
end

function exercise.after_hooks()
  handed.call_arguments()
  if not packages.are_held then handed.answer() end
end
