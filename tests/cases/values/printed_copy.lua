local FItem = UE.Struct("FItem", "int Count, FVector At")
local items, others = UE.TArray(FItem), UE.TArray(FItem)
items:Add(FItem())

local whole = items[1]
whole.Count = 1 --! lost-write
print(whole)

local field = items[1]
field.Count = 2 --! lost-write
print("count " .. field.Count, tostring(field.At), field.At:Size() > 0) --! prints count 2	FVector(X=0, Y=0, Z=0)	false

local tested = items[1]
tested.Count = 3
if tested.Count > 2 then print("many") end

local stored = items[1]
stored.Count = 4
print(others:Add(stored))

local later = items[1]
later.Count = 5
print(later)
items[1] = later
