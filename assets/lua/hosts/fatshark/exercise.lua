-- What the stock game does, frame by frame, so that every hook runs and whatever a mod keeps is put to the test.
local native, use = ...
local game, managers, packages = use("game/level"), use("game/managers"), use("game/packages")
local entries, loader, steps = use("entries"), use("loader"), use("steps")
local choices, habits = use("choices"), use("host/habits")

local exercise = {}

local LONGEST_WAIT = 60
local STATES = habits.mission_states
local NO_LEVEL = "there being no level yet"

local function note(mark, event)
  native.mark(mark)
  native.note_event(event)
end

-- Calling hooks

local function fire(condition, is_backwards)
  local count = native.exercises() and game.world and #entries.all or 0
  for place = 1, count do
    local entry = entries.all[is_backwards and count + 1 - place or place]
    local is_active = (not entry.mod or entry.mod.is_enabled) and (not entry.is_active or entry.is_active())
    if is_active and (not game.is_hushed or entry.role == "typed") and condition(entry, entry.family) then
      if not game.is_hushed then game.unit_of(game.subject) end
      entries.fire(entry)
    end
  end
end

local function in_role(role, is_backwards)
  fire(function(entry, family) return entry.role == role and (not family or family.has_begun) end, is_backwards)
end

-- An object begins and ends once. What takes a unit is called for each.
local function begin()
  local function is_due(entry, family)
    return entry.role == "beginning" and (entry.is_about_a_unit or not family or not family.has_begun)
  end
  fire(function(entry, family) return entry.method == "init" and is_due(entry, family) end)
  fire(function(entry, family) return entry.method ~= "init" and is_due(entry, family) end)
  for _, entry in ipairs(entries.all) do
    if entry.family then entry.family.has_begun = true end
  end
end

local function finish(lifespans)
  local function is_due(entry, family)
    return entry.role == "ending" and (not family or family.has_begun and (entry.is_about_a_unit or lifespans[family.lifespan]))
  end
  fire(function(entry, family) return entry.method ~= "destroy" and is_due(entry, family) end)
  fire(function(entry, family) return entry.method == "destroy" and is_due(entry, family) end)
  entries.end_life(lifespans)
end

-- Levels

local function change_state(status, name) loader.send("on_game_state_changed", status, name) end

local function have_entered(states)
  steps.doubt = nil
  for _, name in ipairs(states) do change_state("enter", name) end
  loader.send("on_user_joined", game.teammate.player)
end

local function enter()
  change_state("exit", "StateLoading")
  note("Level entered", game.visits == 0 and "the level was entered" or "the level was entered again")
  game.enter()
  managers.enter_level()
  have_entered(STATES)
end

-- Each unit that is about to go gets its ending, as its extensions do in the game.
local function finish_the_others()
  local last = game.subject
  for _, character in ipairs(game.characters) do
    if character ~= last or character == game.bystander then
      finish({ unit = true })
      game.subject = character
      begin()
    end
  end
end

local function say_goodbye()
  finish({ unit = true })
  fire(function(entry, family) return entry.role == "ending" and not entry.is_about_a_unit and family and family.has_begun end)
  entries.end_life({ player = true, level = true })
  loader.send("on_user_left", game.teammate.player)
  for place = #STATES, 1, -1 do change_state("exit", STATES[place]) end
end

local function leave(mark, event)
  packages.are_kept = true
  finish_the_others()
  say_goodbye()
  note(mark or "Level left", event or "the level was left")
  game.leave()
  managers.leave_level()
  packages.are_kept, packages.are_held, steps.doubt = false, false, NO_LEVEL
  change_state("enter", "StateLoading")
end

local function destroy()
  local is_local = game.subject == game.local_character
  finish({ unit = true, player = is_local })
  note(game.subject.mark, game.subject.title .. " was destroyed" .. (packages.are_held and packages.are_loading() and " (with loads pending)" or ""))
  game.destroy(game.subject)
  game.populate()
  packages.are_held = false
end

local function change_settings()
  note("New settings", "the settings were changed")
  for _, mod in ipairs(loader.all) do loader.change_settings(mod) end
end

local function switch_off_and_on(mark)
  note(mark or "Off and on", "the mods were switched off and on")
  for _, mod in ipairs(loader.all) do
    if mod.data.is_togglable then
      loader.switch(mod, false)
      loader.switch(mod, true)
    end
  end
end

-- The plan. A frame has what it does `early`, before POSITION_LOOKUP is refilled, and what it
-- does `late`. It may be repeated `while` something holds.

local plan = {}

local function add(late, early, repeats_while)
  plan[#plan + 1] = { late = late, early = early, repeats_while = repeats_while }
end

local turns = 0

-- A hook that uses what another stores must get to run first too, so the order alternates.
local function add_turn(character, are_loads_held)
  turns = turns + 1
  local is_backwards = turns % 2 == 0
  add(function()
    game.subject, packages.are_held = character, are_loads_held
    begin()
  end)
  add(function() in_role("now and then", is_backwards) end, function() in_role("typed", is_backwards) end)
  add(function() in_role("now and then", not is_backwards) end)
end

local function add_life(character, are_loads_held)
  add_turn(character, are_loads_held)
  add(destroy)
  add(nil)
end

local function add_lives()
  add_life(game.enemy, true)
  add(nil, nil, packages.are_loading)
  add_life(game.enemy)
  add_life(game.teammate)
  add_life(game.local_character)
end

exercise.add, exercise.acts = add, {
  note = note, in_role = in_role, begin = begin, finish = finish, change_state = change_state,
  have_entered = have_entered, leave = leave, switch_off_and_on = switch_off_and_on,
}

-- A tape's moves replace these.
function exercise.plan_more() end
function exercise.after_hooks() end

local function add_tour()
  add(enter)
  add_lives()
  add_turn(game.local_character, true)
  add(leave)
  add(nil)
  add(nil, nil, packages.are_loading)
  add(enter)
  add(change_settings)
  add_lives()
  add(switch_off_and_on)
  add_turn(game.local_character)
  packages.are_held = true
end

if choices.is_tour then
  add(function() change_state("enter", "StateLoading") end)
  if native.exercises() then add_tour() else add(enter) end
end
steps.doubt = NO_LEVEL

local place, waited = 1, 0

function exercise.before_refill()
  while plan[place] and plan[place].repeats_while and (waited == LONGEST_WAIT or not plan[place].repeats_while()) do
    place, waited = place + 1, 0
  end
  if not plan[place] then exercise.plan_more() end
  if plan[place] and plan[place].early then plan[place].early() end
end

function exercise.after_refill()
  local frame = plan[place] or {}
  if frame.late then frame.late() end
  local used = engine.Script.temp_byte_count()
  in_role("each fixed update")
  if habits.rewinds_after_fixed_update then engine.Script.set_temp_byte_count(used) end
  in_role("each frame")
  exercise.after_hooks()
  managers.delete_marked_units()
  if frame.repeats_while then waited = waited + 1 elseif plan[place] then place = place + 1 end
end

function exercise.shut_down()
  note("Shutdown", "the game began to shut down")
  packages.are_kept = true
  if game.world then say_goodbye() end
  local unload_with_the_level = packages.set_aside()
  packages.are_kept = false
  loader.unload_all()
  game.stop()
  unload_with_the_level()
  loader.release_bundles()
end

return exercise
