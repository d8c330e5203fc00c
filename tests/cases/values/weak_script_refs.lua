--! prints done; args --set objects.script_refs=weak; says dead-handle: collected
local UNpc = UE.Class("UNpc", "int Health")
local loose = UE.NewObject(UNpc) --! made dead-handle
local pinned = UE.NewObject(UNpc)
local pin = UnLua.Ref(pinned)
UE.CollectGarbage() --! ended dead-handle
pcall(function() loose.Health = 1 end) --! dead-handle
assert(pinned.Health == 0)
UnLua.Unref(pinned)
UE.CollectGarbage()
assert(not pinned:IsValid())
print("done")
