-- What the stock game does, frame by frame, so that every hook runs and whatever a mod keeps is put to the test.
local native, use = ...
local game, managers, packages = use("game/level"), use("game/managers"), use("game/packages")
local loader, options, steps, turns = use("loader"), use("options"), use("steps"), use("turns")
local choices, habits = use("choices"), use("host/habits")

local exercise = {}

local LONGEST_WAIT = 60
local STATES = habits.mission_states
local NO_LEVEL = "there being no level yet"

local function note(mark, event)
  native.mark(mark)
  native.note_event(event)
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

-- The frameworks tell mods before the state ends.
local function say_goodbye()
  loader.send("on_user_left", game.teammate.player)
  for place = #STATES, 1, -1 do change_state("exit", STATES[place]) end
end

local function finish_everything()
  turns.for_everyone(function()
    if game.subject.has_begun then turns.finish({ unit = true }) end
  end)
  turns.finish({ player = true, view = true, level = true })
end

local function leave(mark, event)
  finish_everything()
  note(mark or "Level left", event or "the level was left")
  game.leave()
  managers.leave_level()
  packages.are_kept, packages.are_held, steps.doubt = false, false, NO_LEVEL
  change_state("enter", "StateLoading")
end

local function destroy()
  local is_local = game.subject == game.local_character
  turns.finish({ unit = true, player = is_local })
  note(game.subject.mark, game.subject.title .. " was destroyed" .. (packages.are_held and packages.are_loading() and " (with loads pending)" or ""))
  game.destroy(game.subject)
  game.turn_to(game.bystander)
  game.populate()
  packages.are_held = false
end

local function change_settings()
  note("New settings", "the settings were changed")
  for _, mod in ipairs(loader.all) do options.change_all(mod) end
end

local function switch_off_and_on()
  note("Off and on", "the mods were switched off and on")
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

-- Darktide changes state before it refills POSITION_LOOKUP (state_game.lua).
local function add_leaving(mark, event)
  local is_early = habits.calls_back_before_refill
  local function start()
    packages.are_kept = true
    say_goodbye()
  end
  add(function()
    if not choices.is_tour then native.mark("The level's other units come into play") end
    turns.for_everyone(turns.begin)
  end)
  add(function()
    if not is_early then start() end
    leave(mark, event)
  end, is_early and start or nil)
end

local turns_taken = 0

-- A hook that uses what another stores must get to run first too, so the order alternates.
local function add_turn(character, are_loads_held)
  turns_taken = turns_taken + 1
  local is_backwards = turns_taken % 2 == 0
  add(function()
    game.turn_to(character)
    packages.are_held = are_loads_held
    turns.begin()
  end)
  add(function() turns.act(false, is_backwards) end, function() turns.act(true, is_backwards) end)
  add(function() turns.act(false, not is_backwards) end)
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
  note = note, change_state = change_state, have_entered = have_entered, add_leaving = add_leaving,
}

-- A tape's moves replace these.
function exercise.plan_more() end
function exercise.before_hooks() end
function exercise.after_hooks() end

local function add_tour()
  add(enter)
  add_lives()
  add_turn(game.local_character, true)
  add_leaving()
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
  turns.each_frame("first in each frame")
  exercise.before_hooks()
  if plan[place] and plan[place].early then plan[place].early() end
end

function exercise.after_refill()
  local frame = plan[place] or {}
  if frame.late then frame.late() end
  local used = engine.Script.temp_byte_count()
  turns.each_frame("each fixed update")
  if habits.rewinds_after_fixed_update then engine.Script.set_temp_byte_count(used) end
  turns.each_frame("each frame")
  exercise.after_hooks()
  managers.delete_marked_units()
  if frame.repeats_while then waited = waited + 1 elseif plan[place] then place = place + 1 end
end

function exercise.shut_down()
  note("Shutdown", "the game began to shut down")
  packages.are_kept = true
  if game.world then
    say_goodbye()
    finish_everything()
  end
  local unload_with_the_level = packages.set_aside()
  packages.are_kept = false
  loader.unload_all()
  game.stop()
  unload_with_the_level()
  packages.sum_up()
  loader.release_bundles()
end

return exercise
