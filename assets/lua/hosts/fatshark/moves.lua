-- The moves that the real game can make in each of its states. The tape says which comes next.

---@type Native, fun(name: string): any
local native, use = ...
local choices, exercise, handed, loader = use("choices"), use("exercise"), use("handed"), use("loader")
local game, managers, packages = use("game/level"), use("game/managers"), use("game/packages")
local cast, options, steps, turns = use("cast"), use("options"), use("steps"), use("turns")
local acts, add, tell = exercise.acts, exercise.add, cast.tell

---@type Habits
local habits = use("host/habits")

local STATES = habits.mission_states
-- Long frames let a mod's timers run out in few of them.
local LONG_FRAME, LONG_FRAMES = 1, 12
local FEW_SETTINGS = 6

-- Levels

---@param mode string
local function make_world(mode)
  acts.change_state("exit", "StateLoading")
  game.is_in_hub = mode == habits.hub_mode
  local start = game.visits == 0 and "A mission starts" or "Another mission starts"
  local of_mode = mode == habits.mission_modes[1] and "" or (", in the mode %q"):format(mode)
  tell(game.is_in_hub and "The player enters the hub" or start .. of_mode)
  game.has_joined, game.is_hushed, choices.level = true, true, choices.move
  game.enter(true)
end

---@param mode string
local function fill_world(mode)
  managers.enter_level(mode)
  game.populate()
  game.is_hushed = false
  game.turn_to(game.bystander)
  acts.have_entered({ STATES[#STATES] })
end

--- Darktide's managers, timer and units come in later frames (gameplay_state_init.lua). Vermintide makes them at once.
---@param mode string
local function enter(mode)
  add(function()
    make_world(mode)
    if not STATES[2] then return fill_world(mode) end
    managers.begin_level()
    acts.change_state("enter", STATES[1])
  end)
  if STATES[2] then add(function() fill_world(mode) end) end
end

local function enter_mission()
  local is_special = choices.chance(choices.move, "special mode", 0.3)
  enter(is_special and choices.pick(choices.move, "mode", habits.mission_modes) or habits.mission_modes[1])
end

local function leave()
  local sentence = game.is_in_hub and "The player leaves the hub" or "The mission ends"
  acts.add_leaving(sentence, sentence:lower())
  add(nil)
end

local function reopen_views()
  add(function()
    tell("The player closes a view")
    turns.finish({ view = true })
  end)
  add(nil)
  add(function()
    tell("The player opens it again")
    turns.begin()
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

--- One at a time would never get through a mod that has a hundred.
local function change_settings()
  local mod = choices.pick(choices.move, "mod", loader.all)
  if not mod or not mod.widgets[1] then return add(nil) end
  if #mod.widgets > FEW_SETTINGS and choices.chance(choices.move, "many settings", 0.5) then
    return add(function()
      tell("The player changes many settings")
      for _, each in ipairs(mod.widgets) do
        if choices.chance(choices.move, "change " .. each.id, 0.4) then options.change(mod, each) end
      end
    end)
  end
  local each = choices.pick(choices.move, "setting", mod.widgets)
  ---@param value any
  local function announce(value) tell(("The player sets %s to %s"):format(each.id, tostring(value))) end
  add(function() options.change(mod, each, announce) end)
end

local are_mods_on = true

local function switch()
  add(function()
    are_mods_on = not are_mods_on
    tell(are_mods_on and "The mod is switched on again" or "The mod is switched off")
    for _, mod in ipairs(loader.all) do
      if mod.data.is_togglable then loader.switch(mod, are_mods_on) end
    end
  end)
end

local function reload()
  add(nil, function()
    tell("The player reloads the mods")
    loader.reload_all()
  end)
end

---@class Move
---@field name string
---@field weight number
---@field make fun()

---@return Move[]
local function possible_moves()
  ---@type Move[]
  local all = {}
  ---@param name string
  ---@param weight number
  ---@param make fun()
  local function offer(name, weight, make) all[#all + 1] = { name = name, weight = weight, make = make } end

  offer("wait", 0.5, wait)
  offer("setting", 2, change_settings)
  offer("switch", are_mods_on and 0.4 or 12, switch)
  if not game.world then
    if are_mods_on then offer("reload", 0.7, reload) end
    offer("mission", 12, enter_mission)
    offer("hub", 3, function() enter(habits.hub_mode) end)
  else
    offer("leave", game.is_in_hub and 3 or 1.2, leave)
    offer("views", 0.6, reopen_views)
    cast.offer_moves(offer)
  end
  return all
end

---@param state string
---@param sentence string
local function pass_through(state, sentence)
  add(function()
    tell(sentence)
    acts.change_state("enter", state)
  end)
  add(function() acts.change_state("exit", state) end)
end

add(function()
  for _, mod in ipairs(loader.all) do
    steps.run({ what = "reading " .. mod.name, mod = mod }, handed.publish, mod.object, 0, {})
  end
end)

-- Mods load at the title screen, and again when the player reloads them.
game.has_joined = not choices.chance(choices.move, "title screen", 0.4)
if options.are_varied then native.mark("The mod loads, with other settings than its defaults") end
if not game.has_joined then
  pass_through(habits.title_state, "The game is at its title screen")
  add(function() game.has_joined = true end)
  if habits.menu_state then pass_through(habits.menu_state, "The main menu shows") end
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
  choices.weighted(choices.move, possible_moves()).make()
end

local function answer()
  if not packages.are_held then handed.answer() end
end

function exercise.before_hooks()
  if habits.calls_back_before_refill then answer() end
end

function exercise.after_hooks()
  handed.call_arguments()
  if not habits.calls_back_before_refill then answer() end
end
