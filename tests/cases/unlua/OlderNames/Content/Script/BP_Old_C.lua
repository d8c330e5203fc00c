-- luacheck: read globals Class FVector UE4 Seconds Optional
--! args --runs 1
require("UnLua")
local M = Class()

function M.ReceiveBeginPlay()
  assert(Seconds() and Optional == nil)
  print(FVector(1, 2, 3) == UE4.FVector(1, 2, 3)) --! prints true
end

return M
