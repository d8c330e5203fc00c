--! whole; args --runs 1
local order, rounds = {}, 0
ExecuteWithDelay(2000, function() print(table.concat(order, " ")) end) --! prints now soon
ExecuteWithDelay(600, function() order[#order + 1] = "soon" end)
ExecuteInGameThread(function() order[#order + 1] = "now" end)
LoopAsync(100, function()
  rounds = rounds + 1
  assert(rounds <= 3)
  return rounds == 3
end)
_G.CancelDelayedAction(ExecuteInGameThreadWithDelay(100, function() error("cancelled") end))

local gone, after = RegisterHook("/Script/Engine.Actor:Jump", function() error("unregistered") end)
UnregisterHook("/Script/Engine.Actor:Jump", gone, after)
