-- Hitch
-- One boss is loaded while the frame waits, and another in the background.
--
-- Play, and watch Assets. The two are of one size, but only the dragon stalls a frame: click the red
-- bar to reach its line. The giant is requested, loads over several frames, and then calls back.

local UBoss = UE.Class("UBoss", "USkeletalMesh Mesh")
local dragon, giant = UE.NewObject(UBoss, nil, "Dragon"), UE.NewObject(UBoss, nil, "Giant")
local frame = 0

local function enter_blocking(boss, mesh)
  boss.Mesh = mesh:LoadSynchronous()
end

local function enter_async(boss, mesh)
  UE.UAssetManager.GetIfValid():LoadAssetList({ mesh }, function()
    boss.Mesh = mesh:Get()
  end)
end

function update(dt)
  frame = frame + 1
  if frame == 20 then
    enter_async(giant, UE.TSoftObjectPtr("/Game/Boss/SK_Giant"))
  elseif frame == 70 then
    enter_blocking(dragon, UE.TSoftObjectPtr("/Game/Boss/SK_Dragon"))
  end
end
