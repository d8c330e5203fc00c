--! prints done; says missing-asset: did you mean /Game/Rock?; says missing-asset: path is empty
local rock = UE.UObject.Load("StaticMesh'/game/ROCK.Rock'")
assert(rock == UE.UObject.Load("/Game/Rock") and UE.TSoftObjectPtr(rock) == UE.FSoftObjectPtr("/Game/rock.rock"))
local soft = UE.TSoftObjectPtr(rock)
assert(soft:ToSoftObjectPath() == "/Game/Rock.Rock" and soft:GetAssetName() == "Rock" and soft:GetLongPackageName() == "/Game/Rock")
local weak = UE.TWeakObjectPtr(rock)
rock = nil
UE.CollectGarbage()
assert(soft:IsPending() and soft:LoadSynchronous() and soft:IsValid() and weak:Get() == nil)

-- A cycle, a missing target and a soft class.
local class = UE.UClass.Load("/Game/Npc/BP_Npc")
local defaults = class:GetDefaultObject()
assert(class == UE.UObject.Load("/Game/Npc/BP_Npc_C") and class:GetName() == "BP_Npc_C" and defaults.Lost == nil)
assert(defaults.Pal:GetDefaultObject().Master == class and defaults.Pet:IsPending())
local npc = UE.NewObject(class)
class, defaults = nil, nil
UE.CollectGarbage()
assert(UE.TSoftClassPtr("/Game/Npc/BP_Dog"):IsValid() and UE.NewObject(npc.Pet:LoadSynchronous()):IsA(UE.AActor))
npc = nil
UE.CollectGarbage()
assert(not UE.TSoftClassPtr("/Game/Npc/BP_Dog"):IsValid())

local typo = UE.TSoftObjectPtr("/Game/Rokc")
assert(typo:LoadSynchronous() == nil and typo:IsPending()) --! missing-asset
typo:Reset()
assert(typo:IsNull() and not typo:IsPending() and typo:LoadSynchronous() == nil) --! missing-asset
assert(UE.UObject.Load("/Engine/BasicShapes/Cube"):GetName() == "Cube")
local plain = UE.NewObject(UE.UObject)
assert(UE.TSoftObjectPtr(plain):Get() == plain)
print("done")
