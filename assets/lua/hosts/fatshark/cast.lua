-- The moves of a level's characters. Several are in play at once, so that one may end while another's hooks run.

---@type Native, fun(name: string): any
local _, use = ...
local choices, exercise, loader, turns = use("choices"), use("exercise"), use("loader"), use("turns")
local game, managers, packages = use("game/level"), use("game/managers"), use("game/packages")
local add = exercise.add
---@type Habits
local habits = use("host/habits")

local cast = {}

---@param sentence string
function cast.tell(sentence) exercise.acts.note(sentence, (sentence:gsub("^%u", string.lower))) end
local tell = cast.tell

---@param character table
local function act(character)
  local is_backwards = choices.chance(choices.move, "backwards", 0.5)
  add(function() turns.act(false, is_backwards) end, function()
    game.turn_to(character)
    turns.act(true, is_backwards)
  end)
end

---@param character table
---@param sentence string
local function appear(character, sentence)
  add(function()
    character.cell, character.is_dead = choices.move, nil
    game.turn_to(character)
    game.populate()
    packages.are_held = choices.chance(choices.move, "slow answers", 0.4)
    tell(sentence .. (packages.are_held and ", while loads and answers are slow" or ""))
    turns.begin()
  end)
  act(character)
end

---@param character table
---@param lifespans table<string, boolean>
local function finish(character, lifespans)
  game.turn_to(character)
  turns.begin()
  -- What a mod keeps for just one frame is put to the test only so.
  if choices.chance(choices.move, "last act", 0.4) then turns.act(false) end
  turns.finish(lifespans)
  game.turn_to(game.bystander)
end

---@param character table
local function despawn(character)
  game.destroy(character)
  character.cell, packages.are_held = nil, false
end

-- Health ends at the kill and the extensions may go next, but the unit stays until it is despawned.
local function enemy_dies()
  add(function()
    tell("The enemy is killed")
    finish(game.enemy, { unit = true })
    game.kill(game.enemy)
  end)
  add(function()
    tell("Its corpse is despawned")
    despawn(game.enemy)
  end)
  add(nil)
end

local function pickup_goes()
  add(function()
    tell(game.pickup.has_begun and "The pickup is taken, and despawned" or "A pickup spawns, and is taken at once")
    game.pickup.cell = game.pickup.cell or choices.move
    finish(game.pickup, { unit = true })
    despawn(game.pickup)
  end)
  add(nil)
end

local function teammate_leaves()
  local teammate = game.teammate
  add(function()
    tell("The teammate leaves")
    finish(teammate, { unit = not habits.unit_outlives_player, player = true })
    loader.send("on_user_left", teammate.player)
    managers.remove_teammate()
    turns.begin()
  end)
  add(function()
    tell("Their unit is despawned, and another teammate joins")
    managers.add_teammate()
    game.turn_to(teammate)
    if teammate.has_begun then turns.finish({ unit = true }) end
    game.turn_to(game.bystander)
    despawn(teammate)
    game.populate()
    loader.send("on_user_joined", teammate.player)
  end)
  add(nil)
end

local function player_dies()
  add(function()
    tell("The player dies, their unit is despawned, and they spectate")
    finish(game.local_character, { unit = true, player = true })
    game.local_character.is_dead = true
    despawn(game.local_character)
  end)
  act(game.bystander)
end

---@class Part
---@field character table
---@field name string As a sentence starts with it.
---@field weight number
---@field exit fun()?

---@type Part[]
local PARTS = {
  { character = game.enemy, name = "An enemy", weight = 4, exit = enemy_dies },
  { character = game.local_character, name = "The player", weight = 4, exit = player_dies },
  { character = game.teammate, name = "A teammate", weight = 2, exit = teammate_leaves },
  { character = game.pickup, name = "A pickup", weight = 2, exit = pickup_goes },
  { character = game.bot, name = "A bot", weight = 1.5 },
}

--- The hub has only people, and nobody dies there.
---@param part Part
local function play(part)
  local character, may_go = part.character, not game.is_in_hub or part.character == game.teammate
  local is_brief = character == game.pickup and choices.chance(choices.move, "brief", 0.3)
  if game.is_in_hub and character ~= game.teammate and character ~= game.local_character then
    act(game.bystander)
  elseif part.exit and may_go and (is_brief or character.has_begun and choices.chance(choices.move, "goes", 0.7)) then
    part.exit()
  elseif character.has_begun then
    act(character)
  else
    local verb = character.is_dead and " respawns" or character.player and " comes into play" or " spawns"
    appear(character, part.name .. verb)
  end
end

--- A move picks a character, whose state says what it does. So cutting one character's moves out of a tape leaves the
--- others' as they were.
---@param offer fun(name: string, weight: number, make: fun())
function cast.offer_moves(offer)
  for _, part in ipairs(PARTS) do offer(part.character.role, part.weight, function() play(part) end) end
end

return cast
