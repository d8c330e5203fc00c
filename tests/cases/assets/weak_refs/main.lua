-- With the UnLua plugin, a variable keeps nothing loaded.
--! prints done; args --set assets.manager=false
assert(UE.UAssetManager.GetIfValid() == nil)
local rock = UE.UObject.Load("/Game/Rock") --! made dead-handle
local pin = UnLua.Ref(rock)
UE.CollectGarbage()
assert(rock:GetName() == "Rock")
pin = nil
UE.CollectGarbage() --! ended dead-handle
pcall(function() rock:GetName() end) --! dead-handle
print("done")
