-- A hundred hats
-- An NPC wears one hat of 100, first by hard reference and then by soft.
--
-- Play, and watch Assets: the hard NPC brings every hat and takes over a second, and the soft one
-- brings one. Console has both times, and the note says what soft references save.

local manager = UE.UAssetManager.GetIfValid()
local UHead = UE.Class("UHead", "UObject Hat")
local frame, npc, head = 0, nil, UE.NewObject(UHead)

local function spawn(path, on_spawned)
  local class, began = UE.TSoftClassPtr(path), frame
  manager:LoadAssetList({ class }, function()
    npc = UE.NewObject(class:Get())
    print(("%s with %s took %d frames"):format(class:GetAssetName(), npc.Body:GetName(), frame + 1 - began))
    on_spawned()
  end)
end

local function wear_hard_hat()
  head.Hat = npc.Hats[17]
end

local function wear_soft_hat()
  local hat = npc.Hats[17]
  manager:LoadAssetList({ hat }, function() head.Hat = hat:Get() end)
end

function update(dt)
  frame = frame + 1
  if frame == 5 then
    spawn("/Game/Npc/BP_HardNpc.BP_HardNpc_C", wear_hard_hat)
  elseif frame == 100 then
    npc, head.Hat = nil, nil
  elseif frame == 130 then
    spawn("/Game/Npc/BP_SoftNpc.BP_SoftNpc_C", wear_soft_hat)
  elseif frame == 170 then
    Application.quit()
  end
end
