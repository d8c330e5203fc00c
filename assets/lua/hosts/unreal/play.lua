-- What the stock game does, frame by frame: its tour, or the moves on the run's tape.

---@type Native, fun(name: string): any
local native, use = ...
local bursts, choices, clock = use("bursts"), use("choices"), use("clock")
local entries, objects = use("entries"), use("objects")
local collect = UE.CollectGarbage

--- What a host does as the game goes on.
---@class Listener
---@field map_begins fun()
---@field map_ends fun()
---@field pawn_ends fun()
---@field pawn_begins fun()
---@field actors_end fun()
---@field actors_begin fun()
---@field shuts_down fun()
---@field restarts? fun() Only a host of mods has it, and menus.

local play = {}

---@type Listener
local host

-- A frame in which the game does something stands for this many seconds.
local STEP_SECONDS = 0.25
local LONGEST_WAIT_FRAMES = 6

---@type function[]
local plan = {}
local done, acts, played = 0, 0, 1
---@type table<string, true>
local overtaken = {}

---@param frame function
local function add(frame) plan[#plan + 1] = frame end

---@param sentence string
local function tell(sentence)
  native.mark(sentence)
  native.note_event((sentence:gsub("^%u", string.lower)))
end

-- One entry may use what another keeps, so the order alternates.
local function act()
  add(function()
    acts = acts + 1
    native.mark("The player plays on")
    local due = entries.of("now and then")
    for place = 1, #due do entries.fire(due[acts % 2 == 0 and #due + 1 - place or place]) end
  end)
end

local function wait()
  for frame = 1, LONGEST_WAIT_FRAMES do
    add(function()
      if frame == 1 then native.mark("Time passes") end
      clock.skip(math.min(clock.until_next() or 1, 600))
    end)
  end
end

--- What waits only a moment is most unlikely to be overtaken.
---@param frame function
local function after_a_moment(frame)
  add(function() clock.skip(STEP_SECONDS) end)
  add(frame)
end

---@param state "menu"|"level"
local function enter(state)
  add(function()
    tell(state == "menu" and "The main menu was loaded" or "A map was loaded")
    objects.state = state
    host.map_begins()
  end)
end

---@param state "menu"|"level"
local function travel(state)
  after_a_moment(function()
    tell("The map was unloaded")
    host.map_ends()
    objects.unload_map()
    objects.end_the_destroyed()
    collect()
  end)
  enter(state)
end

local function everyone() return true end

local function respawn()
  after_a_moment(function()
    tell("The player's pawn was replaced")
    host.pawn_ends()
    objects.destroy_some("pawn", everyone)
    objects.end_the_destroyed()
    host.pawn_begins()
  end)
end

local function lose_actors()
  local cell = choices.move
  local function is_chosen(record) return choices.is_tour or choices.chance(cell, "loses " .. record.class, 0.6) end
  after_a_moment(function()
    tell("Actors were destroyed or streamed out")
    host.actors_end()
    objects.destroy_some("actor", is_chosen, "the game destroys this %s or streams it out")
    objects.end_the_destroyed()
    collect()
  end)
  act()
  wait()
  add(function()
    tell("Actors were spawned or streamed in")
    host.actors_begin()
  end)
end

local function collect_garbage()
  add(function()
    tell("Garbage was collected")
    collect()
  end)
end

local function restart()
  add(function()
    tell("The mods were restarted")
    if host.restarts then host.restarts() end
  end)
end

local function visit_menu()
  travel("menu")
  act()
  travel("level")
end

local function plan_tour()
  -- What the real game is sure to do comes first, so that it is what a finding tells of.
  for _, move in ipairs({ wait, collect_garbage, respawn, function() travel("level") end, wait, lose_actors }) do
    act()
    act()
    move()
  end
  act()
  if host.restarts then
    visit_menu()
    restart()
    act()
  end
end

local function plan_move()
  played = played + 1
  if not choices.tape[played] then
    wait()
    return add(native.end_run)
  end
  choices.move = choices.tape[played]
  local moves = {
    { name = "act", weight = 6, make = act }, { name = "wait", weight = 1.5, make = wait },
    { name = "collect", weight = 0.7, make = collect_garbage }, { name = "respawn", weight = 1, make = respawn },
    { name = "travel", weight = 1, make = function() travel("level") end },
    { name = "lose actors", weight = 0.7, make = lose_actors },
    host.restarts and { name = "menu", weight = 0.4, make = visit_menu },
    host.restarts and { name = "restart", weight = 0.3, make = restart },
  }
  choices.turn = choices.move
  choices.weighted(choices.move, moves).make()
end

--- Has something go on after a while. In a search, the map may change first.
---@param what string
---@param seconds any
---@param go_on function
function play.after(what, seconds, go_on)
  if overtaken[what] or not choices.chance(choices.move, "overtakes " .. what, 0.5) then
    clock.after(seconds, false, go_on)
    return
  end
  local planned = plan
  plan, overtaken[what] = {}, true
  travel("level")
  add(go_on)
  table.move(planned, done + 1, #planned, #plan + 1, plan)
  done = 0
end

--- Call before the scripts load. They load into a game that is under way, or in some runs of a search before any map.
---@param listener Listener
function play.begin(listener)
  host, bursts.skip, bursts.are_due = listener, clock.skip, true
  if host.restarts and choices.chance(choices.move, "before any map", 0.3) then
    objects.state = "loading"
    native.mark("The mods load before any map")
  end
  enter("level")
  if choices.is_tour and native.exercises() then plan_tour() end
end

function play.frame()
  if not plan[done + 1] and not choices.is_tour then plan_move() end
  if plan[done + 1] then
    done = done + 1
    clock.skip(STEP_SECONDS)
    plan[done]()
  end
  clock.run_due()
  for _, entry in ipairs(entries.of("each frame")) do entries.fire(entry) end
  objects.end_the_destroyed()
end

function play.shut_down()
  tell("The game began to shut down")
  host.shuts_down()
end

--- For scenarios. Each takes a few frames, after what is planned already.
play.moves = {
  respawn = respawn, lose_actors = lose_actors, change_map = function() travel("level") end,
}

return play
