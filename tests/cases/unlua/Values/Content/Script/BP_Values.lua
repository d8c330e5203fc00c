--! whole; args --runs 1
local M = UnLua.Class()

function M:ReceiveBeginPlay()
  local floats = UE.TArray(0.0)
  floats:Add(0.5)
  floats:Remove(7)
  floats:Insert(1, 7)
  floats:Swap(1, 7)
  assert(floats:Get(7) == nil and floats:Num() == 1 and UE.TArray(UE.int32):Add(1) == 1)

  local points = UE.TArray(UE.FVector)
  points:Add(UE.FVector(1, 2, 3))
  for _, point in ipairs(points) do
    point.X = 9 --! lost-write
  end
  for _, point in ipairs(points) do
    point.Y = 9
    self:K2_SetActorLocation(point)
  end
  assert(points:Get(1).X == 1)

  local by_name = UE.TMap("", UE.FVector)
  by_name:Add("a", UE.FVector())
  by_name:Add("b", UE.FVector(4, 5, 6))
  local b = by_name:FindRef("b")
  by_name:Remove("a")
  assert(b.X == 4 and UE.FRotator(1, 2, 3).Yaw == 2 and UE.FLinearColor(1, 0, 0, 1).R == 1)
  assert(UE.AActor.StaticClass() == UE.AActor)

  self.Kept = { objects = UE.TArray(UE.UObject), where = UE.FTransform().Translation }
  self.Kept.objects:Add(UE.NewObject(UE.UObject))
  print("done") --! prints done
end

function M:UseField()
  return self.Kept.where.X --! dangling-ref
end

function M:UseElement()
  self.Kept.objects:Get(1):Touch() --! dead-handle
end

return M
