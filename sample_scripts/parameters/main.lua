-- Four parameter spellings
-- Which ways of passing a struct copy it? None of them.
--
-- Values shows four parameters joined to one storage, three of them const, and Console prints their
-- addresses. Only the array is copied. Play to see a write through a plain parameter refused.

local FStats = UE.Struct("FStats", "int Health, FVector Home")
local stats = FStats()
stats.Health = 100

local function show(spelling)
  return UE.Function(spelling, function(value) print(UE.DataPtr(value), spelling) end)
end

print(UE.DataPtr(stats), "the original")
show("FStats Plain")(stats)
show("const FStats Const")(stats)
show("FStats& Ref")(stats)
show("const FStats& ConstRef")(stats)

local scores = UE.TArray("int")
scores:Add(7)
print(UE.DataPtr(scores), "the original array")
show("TArray<int> Array")(scores)

local heal = UE.Function("FStats Patient", function(patient)
  patient.Health = 100
end)

local frame = 0
function update(dt)
  frame = frame + 1
  stats.Health = 100 - frame % 100
  if frame == 30 then
    heal(stats)
  end
end
