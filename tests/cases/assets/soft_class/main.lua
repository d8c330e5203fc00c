local FLook = UE.Struct("FLook", [[TSoftObjectPtr<UStaticMesh> Mesh, TSoftObjectPtr<UTexture> Texture,
  TSoftClassPtr<APawn> Pawn, TSoftClassPtr<UActorComponent> Part, TSoftClassPtr<UUserWidget> Widget]])
local look = FLook()

look.Mesh, look.Texture = "/Game/Hat", "/Game/Skin"
look.Pawn, look.Part, look.Widget = "/Game/BP_Npc", "/Game/BP_Npc", "/Game/W_Menu"
for _, name in ipairs({ "Mesh", "Texture", "Pawn", "Part", "Widget" }) do
  assert(look[name]:LoadSynchronous() and look[name]:Get(), name)
end
look.Mesh = "/Game/Odd"
assert(look.Mesh:LoadSynchronous())

look.Mesh, look.Pawn, look.Widget = "/Game/Skin", "/Game/W_Menu", "/Game/BP_Npc"
assert(look.Mesh:LoadSynchronous() == nil) --! wrong-type; says wrong-type: /Game/Skin.Skin is a UTexture2D
assert(look.Mesh:Get() == nil) --! wrong-type
assert(look.Pawn:LoadSynchronous() == nil) --! wrong-type
assert(look.Widget:LoadSynchronous() == nil) --! wrong-type
look.Mesh = UE.NewObject(UE.AActor)
assert(look.Mesh:Get() == nil) --! wrong-type
print("done") --! prints done
