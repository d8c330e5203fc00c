--! whole; args --runs 1
---@type BP_Keeper_C
local M = UnLua.Class()

function M:ReceiveBeginPlay()
  self.Held = UE.NewObject(UE.UObject)
  self.Loose = UE.NewObject(UE.UObject) --! made dead-handle
end

function M:ReceiveTick()
  print(self.Held:GetName()) --! prints UObject_0
  self.Loose:Touch() --! dead-handle
end

return M
