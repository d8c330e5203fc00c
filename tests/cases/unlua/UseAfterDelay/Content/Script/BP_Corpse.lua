--! whole; args --runs 9; prints begun
local M = UnLua.Class()

function M:ReceiveBeginPlay()
  print("begun")
  coroutine.wrap(M.Fade)(self)
  coroutine.wrap(M.FadeWithCare)(self)
end

function M:Fade()
  UE.UKismetSystemLibrary.Delay(self, 1) --! requested dead-handle
  self:SetActorHiddenInGame(true) --! dead-handle
end

function M:FadeWithCare()
  UE.UKismetSystemLibrary.Delay(self, 1)
  if self:IsValid() then self:SetActorHiddenInGame(true) end
end

return M
