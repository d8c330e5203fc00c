-- An error that a script throws on points at where it began.
--! prints done
local frame = 0
function update()
  frame = frame + 1
  if frame == 1 then
    coroutine.wrap(function()
      local x = nothing.here --! script-error
    end)()
  elseif frame == 2 then
    assert(coroutine.resume(coroutine.create(function()
      assert(false, "no place in this message") --! script-error
    end)))
  elseif frame == 3 then
    local _, reason = pcall(function()
      error("caught and thrown again") --! script-error
    end)
    error(reason)
  elseif frame == 4 then
    error(setmetatable({}, { __tostring = function() return "an object" end })) --! script-error; says script-error: an object
  else
    assert(not coroutine.resume(coroutine.create(error), "swallowed"))
    error("[tenure:dead-handle] is only text here") --! script-error
  end
end
function shutdown() print("done") end
