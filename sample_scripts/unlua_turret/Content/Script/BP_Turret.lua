-- An UnLua module keeps what it was lent
-- A turret loads a class once for all maps, and keeps the hit that an event was given.
--
-- Tenure binds the module to an actor, and plays its life over several maps.
-- Neither a Lua variable nor a field of self keeps anything of Unreal's alive.
local ShellClass = UE.UClass.Load("/Game/Turret/BP_Shell.BP_Shell_C")

local M = UnLua.Class()

function M:ReceiveBeginPlay()
  UE.UKismetSystemLibrary.K2_SetTimerDelegate({ self, M.Fire }, 1, true)
end

function M:ReceiveHit(_, _, _, _, HitLocation)
  self.Aim = HitLocation
end

function M:ReceiveTick()
  if self.Aim then self:TurnTo(self.Aim.X, self.Aim.Y) end
end

function M:Fire()
  self:GetWorld():SpawnActor(ShellClass, self:GetTransform()):SetLifeSpan(0.5)
end

return M
