--! prints done; says copy-cost: 93.8 KiB
local FItem = UE.Struct("FItem", "int Count, FVector At, TArray<int> Marks")
local items, by_name = UE.TArray(FItem), UE.TMap("", FItem)
items:Add(FItem())
by_name:Add("a", FItem())
local bump = UE.Function("FItem& Item", function(item) item.Count = item.Count + 1 end) --! lost-write

function update()
  items[1].At.X = 1 --! lost-write
  by_name:Find("a").Marks:Add(1) --! lost-write
  bump(items:Get(1)) --! made lost-write

  local read = items[1]
  read.Count = 2
  local total = read.Count
  local stored = by_name:Get("a")
  stored.Count = 3
  by_name:Add("a", stored)
  local own = items:GetRef(1):Copy()
  own.Count = 4
  Kept = Kept or items[1]
  Kept.Count = 5
end

local points = UE.TArray(UE.FVector)
points:Resize(4000)
function render()
  local all = points:Copy() --! copy-cost
end
function shutdown() print("done") end
