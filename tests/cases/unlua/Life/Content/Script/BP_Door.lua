--! whole; args --runs 1
local M = UnLua.Class("BP_Base")
local life = {}

local function note(event)
  if not life[event] then life[event], life[#life + 1] = true, event end
end

function M:Initialize() note("initialize") end

function M:ReceiveBeginPlay()
  note("begin")
  self.Overridden.ReceiveBeginPlay(self)
  assert(self:Describe() == "door on base")
  self.Box.OnComponentBeginOverlap:Add(self, M.OnOverlap)
  UE.UKismetSystemLibrary.K2_SetTimerDelegate({ self, M.OnTimer }, 0.3, false)
  local cleared = UE.UKismetSystemLibrary.K2_SetTimerDelegate({ self, M.Never }, 0.3, false)
  UE.UKismetSystemLibrary.K2_ClearTimerHandle(self, cleared)
  self.Box.OnComponentHit:Add(self, M.Never)
  self.Box.OnComponentHit:Remove(self, M.Never)
  coroutine.wrap(function()
    UE.UKismetSystemLibrary.Delay(self, 1)
    note("delayed")
  end)()
end

function M:Describe() return "door on " .. self.Super.Describe(self) end
function M:ReceiveTick() note("tick") end
function M:OnOverlap() note("overlap") end
function M:OnTimer() note("timer") end
function M:Never() error("it was taken back") end

function M:ReceiveEndPlay()
  print(table.concat(life, " ")) --! prints initialize begin tick overlap timer delayed
end

return M
