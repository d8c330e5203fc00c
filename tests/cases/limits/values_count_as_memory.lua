-- Copies that become garbage are no hog, but an array that only grows is.
--! prints copied; incomplete; args --set limits.memory_mib=16
local points = UE.TArray(UE.FVector)
points:Resize(5000)
for _ = 1, 60 do local copy = points:Copy() end
print("copied")
local point = UE.FVector()
while true do points:Add(point) end --! over-limit
