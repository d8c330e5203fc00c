--! prints done; args --frames 3 --set objects.gc_frames=2
local UNpc = UE.Class("UNpc", "UNpc Friend, TWeakObjectPtr<UNpc> Enemy, TArray<UObject> Bag, FVector At")
local UBoss = UE.Class("UBoss", "TSubclassOf<UNpc> Minion", UNpc)
local function weak(object) return UE.TWeakObjectPtr(object) end

local function make()
  local a, b, outer = UE.NewObject(UNpc), UE.NewObject(UNpc), UE.NewObject(UNpc)
  a.Friend, b.Friend = b, a
  Boss = UE.NewObject(UBoss, outer, "Ogre")
  Boss.Enemy, Boss.Minion = a, UBoss
  Boss.Bag:Add(UE.NewObject(UNpc))
  Pointer, Place = UE.TObjectPtr(UE.NewObject(UNpc)), UE.NewObject(UNpc).At
  return weak(b), weak(outer), weak(Boss.Bag[1])
end
local in_cycle, outer, in_bag = make()
assert(Boss:GetName() == "Ogre" and Boss:IsA(UNpc) and Boss:GetClass() == UE.UBoss and not in_bag:Get():IsA(UBoss))
pcall(function() Boss.Friend = UE.NewObject(UE.UObject) end) --! wrong-type
pcall(function() Boss.Minion = UE.AActor end) --! wrong-type

local frame = 0
function update()
  frame = frame + 1
  assert(in_cycle:IsValid() == (frame <= 2) and Boss.Enemy:IsValid() == (frame <= 2))
end

function shutdown()
  assert(outer:Get() == Boss:GetOuter() and in_bag:IsValid() and Pointer:IsValid() and Place.X == 0)
  local holder, at = UE.NewObject(UNpc), Boss.At
  holder.Friend = Boss
  Boss:MarkAsGarbage() --! ended dead-handle
  assert(not Boss:IsValid() and holder.Friend == nil and tostring(Boss) == "[UBoss (deleted)]")
  pcall(function() local name = Boss:GetName() end) --! dead-handle
  pcall(function() at.X = 1 end) --! dead-handle
  pcall(function() holder.Friend = Boss end) --! dead-handle
  UE.CollectGarbage()
  assert(not in_bag:IsValid() and not outer:IsValid())
  print("done")
end
