-- Each coroutine has a hook of its own.
--! args --set lua=5.4 --set limits.frame_seconds=0.3; incomplete
print("began") --! prints began
local function spin()
  while true do pcall(function() while true do end end) end --! over-limit
end
function update() coroutine.wrap(spin)() end
