-- UE4SS's delays and loops, by `docs/lua-api/global-functions/delayedactions.md` and its neighbours.

---@type Native, fun(name: string): any
local native, use = ...
local clock, entries, loader = use("clock"), use("entries"), use("loader")
local globals, repeats, threads = use("habits").globals, use("repeats"), use("threads")

---@class Action: Entry
---@field timer Timer
---@field rounds integer

---@type table<integer, Action>
local by_handle = {}
local handles_made = 0

-- A loop may end itself once it sees that a newer one runs, or once what it waits for has come.
local ROUNDS_TO_GIVE_WAY = 3

---@param taker string
---@param seconds any
---@param body function
---@param thread string?
---@return Action
local function schedule(taker, seconds, body, thread)
  native.expect(type(body) == "function", body, "the callback of " .. taker, "function")
  local is_a_loop, earlier = taker:find("^Loop") ~= nil, {}
  local action = {
    mod = loader.current(), kind = "callback", name = taker, body = body, thread = thread, rounds = 0,
    cause = not is_a_loop and entries.running and entries.running.cause or nil, asked_at = native.here(),
    asked_in = native.frame(),
  }
  action.timer = clock.after(seconds, is_a_loop, function(timer)
    if action.is_retired then timer.is_over = true return end
    local ok, is_over = entries.call(action)
    action.rounds = action.rounds + 1
    timer.is_over = timer.is_over or taker == "LoopAsync" and ok and is_over == true
    if timer.is_over then entries.retire(action) end
    local do_both_run = earlier[2] and not (action.is_retired or earlier[1].entry.is_retired)
    if do_both_run and action.rounds == ROUNDS_TO_GIVE_WAY then repeats.report(earlier[1], earlier[#earlier]) end
  end)
  entries.add(action)
  earlier = is_a_loop and repeats.note(action, "this loop") or earlier
  return action
end

---@param milliseconds any
---@return number
local function seconds(milliseconds) return (tonumber(milliseconds) or 1000) / 1000 end

function globals.ExecuteInGameThread(body) schedule("ExecuteInGameThread", 0, body) end
function globals.ExecuteAsync(body) schedule("ExecuteAsync", 0, body, threads.ASYNC) end
function globals.ExecuteWithDelay(delay, body) schedule("ExecuteWithDelay", seconds(delay), body, threads.ASYNC) end
function globals.LoopAsync(delay, body) schedule("LoopAsync", seconds(delay), body, threads.ASYNC) end

function globals.MakeActionHandle()
  handles_made = handles_made + 1
  return handles_made
end

---@param handle any
---@return Timer?
local function timer_of(handle)
  local action = by_handle[handle]
  return action and not action.is_retired and not action.timer.is_over and action.timer or nil
end

---@param action Action
---@param handle integer?
---@return integer
local function with_handle(action, handle)
  handle = handle or globals.MakeActionHandle()
  by_handle[handle] = action
  return handle
end

function globals.ExecuteInGameThreadWithDelay(...)
  local handle, delay, body = ...
  if not body then handle, delay, body = nil, ... end
  if timer_of(handle) then return handle end
  return with_handle(schedule("ExecuteInGameThreadWithDelay", seconds(delay), body), handle)
end

function globals.RetriggerableExecuteInGameThreadWithDelay(handle, delay, body)
  if not globals.SetDelayedActionTimer(handle, delay) then globals.ExecuteInGameThreadWithDelay(handle, delay, body) end
end

function globals.LoopInGameThreadWithDelay(delay, body)
  return with_handle(schedule("LoopInGameThreadWithDelay", seconds(delay), body))
end

for _, name in ipairs({ "ExecuteInGameThreadAfterFrames", "LoopInGameThreadAfterFrames" }) do
  globals[name] = function(frames, body)
    return with_handle(schedule(name, (tonumber(frames) or 1) * native.dt, body))
  end
end

---@param timer Timer
---@return number
local function left_of(timer) return timer.left or math.max(timer.due - clock.now(), 0) end

--- Each gives whether there is such an action.
for name, change in pairs({
  CancelDelayedAction = function(_, handle) entries.retire(by_handle[handle]) end,
  PauseDelayedAction = function(timer) timer.left = left_of(timer) end,
  UnpauseDelayedAction = function(timer) timer.due, timer.left = clock.now() + left_of(timer), nil end,
  ResetDelayedActionTimer = function(timer) timer.due, timer.left = clock.now() + timer.interval, nil end,
  SetDelayedActionTimer = function(timer, _, delay)
    timer.interval, timer.due, timer.left = seconds(delay), clock.now() + seconds(delay), nil
  end,
  IsValidDelayedActionHandle = function() end,
}) do
  globals[name] = function(handle, ...)
    local timer = timer_of(handle)
    if timer then change(timer, handle, ...) end
    return timer ~= nil
  end
end

function globals.IsDelayedActionActive(handle) return timer_of(handle) ~= nil and not timer_of(handle).left end
function globals.IsDelayedActionPaused(handle) return timer_of(handle) ~= nil and timer_of(handle).left ~= nil end

--- Each gives -1 if there is no such action.
for name, measure in pairs({
  GetDelayedActionRate = function(timer) return timer.interval end,
  GetDelayedActionTimeRemaining = left_of,
  GetDelayedActionTimeElapsed = function(timer) return timer.interval - left_of(timer) end,
}) do
  globals[name] = function(handle)
    local timer = timer_of(handle)
    return timer and math.floor(measure(timer) * 1000 + 0.5) or -1
  end
end

function globals.ClearAllDelayedActions()
  local count = 0
  for handle, action in pairs(by_handle) do
    if action.mod == loader.current() and globals.CancelDelayedAction(handle) then count = count + 1 end
  end
  return count
end
