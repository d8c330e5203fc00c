-- The turret, corrected: it pins its class while it plays, and keeps a copy of the hit.
local M = UnLua.Class()

function M:ReceiveBeginPlay()
  self.ShellClass = UE.UClass.Load("/Game/Turret/BP_Shell.BP_Shell_C")
  self.ShellClassRef = UnLua.Ref(self.ShellClass)
  UE.UKismetSystemLibrary.K2_SetTimerDelegate({ self, M.Fire }, 1, true)
end

function M:ReceiveHit(_, _, _, _, HitLocation)
  self.Aim = HitLocation:Copy()
end

function M:ReceiveTick()
  if self.Aim then self:TurnTo(self.Aim.X, self.Aim.Y) end
end

function M:Fire()
  self:GetWorld():SpawnActor(self.ShellClass, self:GetTransform()):SetLifeSpan(0.5)
end

return M
