-- The game's time, and what waits for it. The stock game skips ahead, so that a delay of a minute takes a few frames.

---@type Native
local native = ...

local clock = { skipped = 0 }

-- A callback that sets two timers would soon have set millions.
local MOST_TIMERS, MOST_ROUNDS = 300, 8

---@class Timer
---@field run fun(timer: Timer)
---@field due number
---@field interval number
---@field repeats? boolean
---@field is_over? boolean
---@field place? integer Among those that wait.
---@field left? number While it is paused.

---@type Timer[]
local timers = {}
local has_immediate = false

---@return number
function clock.now() return native.seconds() + clock.skipped end

---@param seconds number
function clock.skip(seconds) clock.skipped = clock.skipped + seconds end

---@param seconds any
---@param repeats any
---@param run fun(timer: Timer)
---@return Timer
function clock.after(seconds, repeats, run)
  local interval = type(seconds) == "number" and seconds == seconds and math.max(seconds, 0) or 1
  local timer = { run = run, interval = interval, due = clock.now() + interval, repeats = repeats and true }
  if #timers < MOST_TIMERS then timers[#timers + 1] = timer end
  has_immediate = has_immediate or interval == 0
  return timer
end

---@param is_wanted fun(timer: Timer): any
local function run_those(is_wanted)
  local waiting, due = {}, {}
  for _, timer in ipairs(timers) do
    if not timer.is_over then
      waiting[#waiting + 1], timer.place = timer, #waiting
      due[#due + 1] = not timer.left and timer.due <= clock.now() and is_wanted(timer) and timer or nil
    end
  end
  timers = waiting
  table.sort(due, function(a, b) return a.due < b.due or a.due == b.due and a.place < b.place end)
  for _, timer in ipairs(due) do
    if not timer.is_over then
      timer.due, timer.is_over = clock.now() + timer.interval, not timer.repeats
      timer.run(timer)
    end
  end
end

--- What was asked for at once. The game is most unlikely to do anything else in between.
function clock.run_immediate()
  for _ = 1, MOST_ROUNDS do
    if not has_immediate then return end
    has_immediate = false
    run_those(function(timer) return timer.interval == 0 and not timer.repeats end)
  end
end

--- A loop goes round once at most.
function clock.run_due()
  run_those(function() return true end)
  clock.run_immediate()
end

--- The seconds until the next that is no loop, if there is one.
---@return number?
function clock.until_next()
  local soonest
  for _, timer in ipairs(timers) do
    if not (timer.is_over or timer.repeats or timer.left) then soonest = math.min(soonest or math.huge, timer.due) end
  end
  return soonest and math.max(soonest - clock.now(), 0)
end

return clock
