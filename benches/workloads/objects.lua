-- Fields of objects and structs, vector arithmetic and declared functions: 10,000 calls of `UE` in each frame.
UE.Struct("FHat", "int Size, FVector Offset")
local npc = UE.NewObject(UE.Class("UNpc", "int Health, FHat Hat"))
local grow = UE.Function("FHat& Hat, int More", function(hat, more) hat.Size = (hat.Size + more) % 100 end)
local step, sum = UE.FVector(1, 2, 3), 0

function update()
  for i = 1, 1000 do
    npc.Health = i
    local hat = npc.Hat
    grow(hat, npc.Health)
    hat.Offset = step * 2
    sum = sum + (npc:IsValid() and 1 or 0)
  end
end

function shutdown() print(sum + npc.Hat.Size) end
