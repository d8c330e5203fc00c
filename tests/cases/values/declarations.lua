--! prints done
local function refused(text, ...)
  local ok, message = pcall(...) --! wrong-type
  assert(not ok and message:find(text, 1, true), message)
end
refused("at column 11: there is no type FVectr", UE.Struct, "FA", "int Size, FVectr Home") --! says wrong-type: did you mean FVector?
refused("expected a comma, found `float`", UE.Struct, "FA", "int Size float Weight")
refused("expected a name", UE.Struct, "FA", "int")
refused("expected >", UE.Struct, "FA", "TArray<int Sizes")
refused("Size is declared twice", UE.Struct, "FA", "int Size, bool Size")
refused("cannot hold a TArray<int> directly", UE.Struct, "FA", "TArray<TArray<int>> Grid")
refused("cannot be const or a reference", UE.Struct, "FA", "FVector& Home")
refused("there is no type FA", UE.Struct, "FA", "FA Inner")
refused("built in", UE.Struct, "FVector", "int X")
refused("Lua cannot alias it", UE.Function, "int& N", print)
refused("argument 2 of UE.Function", UE.Function, "int N")
refused("cannot hold the object type", UE.TOptional, UE.UObject)
refused("must be a type", UE.TArray, {})
refused("TMap takes two types", UE.TArray, "TMap<int>")
refused("there is no type Nope", UE.Class, "UBroken", "Nope Field")
refused("nests over", function()
  UE.Struct("F0", "int A")
  for i = 1, 40 do UE.Struct("F" .. i, ("F%d A, F%d B"):format(i - 1, i - 1)) end --! wrong-type
end)
assert(UE.FA == nil and UE.UBroken == nil)

local FHat = UE.Struct("FHat", " int Size;TMap< FName,FVector > Pins , UObject* Owner, ")
assert(UE.FHat == FHat and UE.Struct("FHat", "int Size, TMap<FName, FVector> Pins, UObject Owner") == FHat)
local hat = FHat()
refused("FHat has no field or method Sise", function() hat.Sise = 1 end) --! wrong-type; says wrong-type: did you mean Size?
refused("field Size of FHat is an int, and cannot hold 1.5", function() hat.Size = 1.5 end) --! wrong-type
refused("a key of TMap<FName, FVector> must be an FName", function() hat.Pins:Add(1, UE.FVector()) end) --! wrong-type
refused("must be an FVector, but is an FColor", function() hat.Pins:Add("a", UE.FColor()) end) --! wrong-type
refused("parameter Hat (argument 1) must be an FHat, but is nil", UE.Function("FHat Hat", print))
refused("takes 1 argument, but got 2", UE.Function("int N", print), 1, 2)
refused("must be a TMap", function() hat.Pins.Add("a") end) --! wrong-type
assert(hat.Size == 0 and hat.Pins:Num() == 0 and hat.Owner == nil)
print("done")
