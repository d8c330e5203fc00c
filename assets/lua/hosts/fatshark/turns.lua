-- Calls the entries whose time it is: those of a role, or those that begin or end the subject.

---@type Native, fun(name: string): any
local native, use = ...
local bursts, choices = use("bursts"), use("choices")
local entries, families, game = use("entries"), use("families"), use("game/level")

local turns = {}

---@alias Condition fun(entry: table, life: Life?): any

---@param entry table
---@return boolean
local function is_on(entry)
  if entry.is_retired or entry.mod and not entry.mod.is_enabled then return false end
  if game.is_hushed and entry.role ~= "typed" or entry.family and not families.suits(entry.family) then return false end
  return not entry.is_active or entry.is_active()
end

---@param entry table
local function call(entry)
  choices.is_describing = entry.role == "beginning" or entry.role == "ending"
  if choices.is_describing then
    bursts.run_once(entry, entries.fire, entry)
  else
    bursts.run(entry, nil, entries.fire, entry)
  end
  choices.is_describing = false
end

---@param condition Condition
---@param is_backwards boolean?
local function fire(condition, is_backwards)
  local count = native.exercises() and game.world and #entries.all or 0
  for place = 1, count do
    local entry = entries.all[is_backwards and count + 1 - place or place]
    if condition(entry, entry.family and families.life_of(entry.family)) and is_on(entry) then
      if not game.is_hushed then game.unit_of(game.subject) end
      call(entry)
    end
  end
end

---@param entry table
---@return boolean
local function is_a_units(entry) return entry.family ~= nil and entry.family.lifespan == "unit" end

---@param is_early boolean Whether `POSITION_LOOKUP` is still to be refilled.
---@param is_backwards boolean?
function turns.act(is_early, is_backwards)
  fire(function(entry, life)
    local is_occasional = entry.role == "now and then" or entry.role == "typed"
    return is_occasional and (entry.is_early or false) == is_early and (not life or life.has_begun)
  end, is_backwards)
end

--- What is about a unit is called for each character that has begun, and the rest once.
---@param role string
function turns.each_frame(role)
  local subject = game.subject
  fire(function(entry, life) return entry.role == role and (not life or life.has_begun) end)
  for _, other in ipairs(game.characters) do
    if other.has_begun and other ~= subject and other ~= game.bystander then
      game.turn_to(other)
      fire(function(entry, life)
        return entry.role == role and (is_a_units(entry) or entry.asks_for_subject) and (not life or life.has_begun)
      end)
    end
  end
  game.turn_to(subject)
end

--- An object begins and ends once. What takes a unit is called for each.
function turns.begin()
  local is_new = not game.subject.has_begun
  ---@type Condition
  local function is_due(entry, life)
    return entry.role == "beginning" and (is_new and (entry.is_about_a_unit or not life) or life and not life.has_begun)
  end
  fire(function(entry, life) return entry.method == "init" and is_due(entry, life) end)
  fire(function(entry, life) return entry.method ~= "init" and is_due(entry, life) end)
  game.subject.has_begun = true
  for _, entry in ipairs(entries.all) do
    if entry.family and families.suits(entry.family) then families.life_of(entry.family).has_begun = true end
  end
end

---@param lifespans table<string, boolean> Those that end. With `unit`, the subject does.
function turns.finish(lifespans)
  ---@type Condition
  local function is_due(entry, life)
    if entry.role ~= "ending" or life and not life.has_begun then return false end
    if not life or entry.is_about_a_unit and entry.family.lifespan ~= "unit" then return lifespans.unit end
    return lifespans[entry.family.lifespan]
  end
  fire(function(entry, life) return entry.method ~= "destroy" and is_due(entry, life) end)
  fire(function(entry, life) return entry.method == "destroy" and is_due(entry, life) end)
  families.end_lives(lifespans)
  if lifespans.unit then game.subject.has_begun, bursts.are_due = false, true end
end

--- Each unit that is about to go gets its beginning and its ending, as its extensions do in the game.
---@param visit fun()
function turns.for_everyone(visit)
  for _, character in ipairs(game.characters) do
    if character.unit then
      game.turn_to(character)
      visit()
    end
  end
  game.turn_to(game.bystander)
end

return turns
