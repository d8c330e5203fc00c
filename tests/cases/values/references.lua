--! prints done; says no-such-element: start at 1; says no-such-element: did you mean "sword"
local FBag = UE.Struct("FBag", "FVector Home, TArray<FVector> Points, FString Name")
local bags = UE.TArray(FBag)
bags:Resize(2)

-- Assignment and swapping keep addresses, and a reference outlives its owner's variable.
local home = bags:GetRef(1).Home
bags:GetRef(2).Home = UE.FVector(2)
bags:Swap(1, 2)
assert(home.X == 2 and UE.DataPtr(home) == UE.DataPtr(bags:GetRef(1).Home))
bags[1] = FBag()
assert(home.X == 0)
local orphan = FBag().Home
collectgarbage()
orphan:Set(4)
assert(orphan == UE.FVector(4, 0, 0))

-- A change to an outer container ends references into inner ones. One that changes nothing ends none.
local first = bags:GetRef(1) --! made dangling-ref
first.Points:Add(UE.FVector(1))
local point = first.Points:GetRef(1)
bags:Resize(2)
assert(point.X == 1 and bags:RemoveItem(FBag()) == 1) --! ended dangling-ref
pcall(function() point.X = 1 end) --! dangling-ref
assert(tostring(point) == "[Dangling FVector]")
bags:Add(bags:GetRef(1))
bags:Append(bags)
assert(#bags == 4 and bags[4].Points[1].Z == 1)

-- Const goes all the way down, and cannot be passed on as writable.
local change = UE.Function("FBag& Bag", function(bag) bag.Name = "changed" end)
pcall(function() change(bags:GetConstRef(1)) end) --! const-write
pcall(function() bags:GetConstRef(1).Points:Clear() end) --! const-write
pcall(UE.Function("const TArray<FBag>& All", function(all) all:GetRef(1).Home:Add(1) end), bags) --! const-write
pcall(UE.Function("FString Text", function(text) text:Append("!") end), "plain") --! const-write
for _, bag in bags:ConstIterator() do pcall(function() bag.Name = "x" end) end --! const-write
local spots = UE.TSet(UE.FVector)
spots:Add(UE.FVector(1))
for _, spot in pairs(spots) do pcall(spot.Set, spot, 5) end --! const-write
UE.Function("TArray<FBag> Mine", function(mine) mine:Clear() end)(bags)
assert(#bags == 4 and bags[1].Name == "" and spots:Contains(UE.FVector(1)))

local prices = UE.TMap(UE.FName, 0.5)
prices:Add("Sword", 1)
for name in pairs(prices) do prices:Add(name:lower(), 2) end
assert(prices:Num() == 1 and prices:Get("SWORD") == 2 and UE.FName("a") == UE.FName("A") and UE.FString("a") ~= UE.FString("A"))
pcall(function() local p = prices:Get("swrod") end) --! no-such-element
pcall(function() local b = bags[0] end) --! no-such-element

local maybe = UE.TOptional(UE.FVector)
assert(maybe:Get(UE.FVector(7)).Y == 7 and not maybe:IsSet())
maybe:Set(UE.FVector(3, 4))
local inside = maybe:GetValue() --! made dangling-ref
assert(inside:Normalize() and maybe:Get():Size() == 1 and (inside * 5 - 3).X == 0 and not UE.FVector():Normalize())
maybe:Reset() --! ended dangling-ref
pcall(function() local x = inside.X end) --! dangling-ref
print("done")
