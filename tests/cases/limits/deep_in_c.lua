-- Recursion through C uses the process's stack, which LuaJIT does not watch.
--! prints done; args --frames 1 --set limits.frame_seconds=60; says script-error: stack overflow
local function through_gsub() return string.gsub("a", "a", through_gsub) end
local function through_coroutines() coroutine.wrap(through_coroutines)() end
assert(not pcall(through_gsub) and select(2, pcall(through_coroutines)):find("nested 200 deep"))
local endless = setmetatable({}, { __index = function(t, k) return t[k + 1] + 1 end })
function update() local first = endless[1] end --! script-error
function shutdown() print("done") end
