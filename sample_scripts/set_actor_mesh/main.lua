-- Late callback
-- SetActorMesh loads a mesh in the background, for an actor that may not last.
--
-- Both kinds of delegate work while the actor lives. Then two actors die while their mesh loads: the
-- owner-bound callback is skipped, and the lambda runs on a dead object. The details show its request.

local UBody = UE.Class("UBody", "USkeletalMesh Mesh, TSoftObjectPtr<USkeletalMesh> Wanted")

local function on_mesh_loaded(body)
  body.Mesh = body.Wanted:LoadSynchronous()
end

local function SetActorMesh(body, mesh, bind_to_owner)
  local manager = UE.UAssetManager.GetIfValid()
  if not manager then
    return print(body:GetName() .. " keeps its mesh: there is no asset manager")
  end
  if mesh:IsNull() then
    return print(body:GetName() .. " keeps its mesh: the pointer has no path")
  end

  local delegate = UE.FStreamableDelegate()
  if bind_to_owner then
    body.Wanted = mesh
    delegate:BindUObject(body, on_mesh_loaded)
  else
    delegate:BindLambda(function()
      body.Mesh = mesh:LoadSynchronous()
    end)
  end
  manager:LoadAssetList({ mesh:ToSoftObjectPath() }, delegate)
end

local knight, rogue = UE.TSoftObjectPtr("/Game/Meshes/SK_Knight"), UE.TSoftObjectPtr("/Game/Meshes/SK_Rogue")
local first, second = UE.NewObject(UBody, nil, "First"), UE.NewObject(UBody, nil, "Second")
local frame = 0

function update(dt)
  frame = frame + 1
  if frame == 10 then
    SetActorMesh(first, UE.TSoftObjectPtr())
    SetActorMesh(first, knight, true)
    SetActorMesh(second, knight, false)
  elseif frame == 70 then
    SetActorMesh(first, rogue, true)
    SetActorMesh(second, rogue, false)
  elseif frame == 73 then
    first:MarkAsGarbage()
    second:MarkAsGarbage()
  end
end
