--! whole; args --runs 1; prints begun
local M = UnLua.Class()

function M:ReceiveBeginPlay()
  print("begun")
  self.Loose = UE.NewObject(UE.UObject)
end

function M:ReceiveTick()
  self.Loose:Touch() --! dead-handle; says dead-handle: assuming that Loose is no UPROPERTY of BP_Keeper_C
end

return M
