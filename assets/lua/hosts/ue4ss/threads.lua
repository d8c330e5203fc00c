-- Which of UE4SS's threads a callback runs on.

---@type Native, fun(name: string): any
local native, use = ...
local entries, globals = use("entries"), use("habits").globals

local threads = { GAME = "the game's thread", MAIN = "UE4SS's own thread", ASYNC = "the mod's asynchronous thread" }

---@return string
function threads.current() return entries.running and entries.running.thread or threads.GAME end

--- Gives whether it is on the game's thread.
---@param name string
---@return boolean
function threads.need_the_games(name)
  if threads.current() ~= threads.GAME then native.report_off_thread(name, threads.current()) end
  return threads.current() == threads.GAME
end

local ids = {}
for name, thread in pairs({ Game = threads.GAME, MainMod = threads.MAIN, Async = threads.ASYNC }) do
  ids[thread] = { ToString = function() return name end, type = function() return "ThreadId" end }
  globals["Get" .. name .. "ThreadId"] = function() return ids[thread] end
  globals["IsIn" .. name .. "Thread"] = function() return threads.current() == thread end
end
function globals.GetCurrentThreadId() return ids[threads.current()] end

return threads
