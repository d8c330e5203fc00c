UE.Struct("FHat", "int Size")
local npc = UE.NewObject(UE.Class("UNpc", "FHat Hat, FString Name, TArray<int> Marks"))
local function hat_of(owner) return owner.Hat end

local copy_of_hat = UE.Function("UNpc Npc -> FHat", hat_of)
local copy = copy_of_hat(npc)
copy.Size = 1
assert(copy.Size == 1 and npc.Hat.Size == 0 and UE.DataPtr(copy) ~= UE.DataPtr(npc.Hat))
copy_of_hat(npc).Size = 2 --! lost-write; made lost-write; says lost-write: that a function returned

UE.Function("UNpc Npc -> FHat&", hat_of)(npc).Size = 3
assert(npc.Hat.Size == 3)
local look = UE.Function("UNpc Npc -> const FHat&", hat_of)
assert(UE.DataPtr(look(npc)) == UE.DataPtr(npc.Hat))

assert(UE.Function("-> FString", function() return "Ann" end)() == "Ann")
assert(UE.Function("->UNpc", function() return npc end)() == npc)
assert(UE.Function("-> UNpc", function() end)() == nil)
assert(select("#", UE.Function("int A -> int", function(a) return a + 1, a end)(1)) == 1)
assert(UE.DataPtr(UE.Function("-> TArray<int>", function() return npc.Marks end)()) ~= UE.DataPtr(npc.Marks))
print("done") --! prints done

pcall(function() look(npc).Size = 4 end) --! const-write
pcall(UE.Function("-> int", function() return "one" end)) --! wrong-type; says wrong-type: the function's result
pcall(function() UE.Function("-> FHat Hat", hat_of) end) --! wrong-type; says wrong-type: has no name
pcall(function() UE.Function("-> int&", hat_of) end) --! wrong-type; says wrong-type: Lua cannot alias it
