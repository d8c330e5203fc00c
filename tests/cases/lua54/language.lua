-- What a translation for LuaJIT would get wrong.
--! args --set lua=5.4
print(7 // 2, 7 / 2, 2 ^ 53 | 0) --! prints 3	3.5	9007199254740992
print(("%d"):format(3.0), math.type(#UE.TArray(0))) --! prints 3	integer
print(#setmetatable({}, { __len = function() return 4 end }), utf8.char(233)) --! prints 4	é

do
  local _ <close> = setmetatable({}, { __close = function() print("closed") end }) --! prints closed
end
setmetatable({}, { __gc = function() print("collected") end }) --! prints collected
collectgarbage()

local floats <const>, ints <const> = UE.TArray(0.0), UE.TArray(0)
floats:Add(0.5)
ints:Add(2.0)
print(floats[1], ints[1], UE.FVector(1).X, UE.FVector() == UE.UObject) --! prints 0.5	2	1.0	false
print(rawget(_G, "jit"), rawget(_G, "setfenv"), rawget(_G, "unpack")) --! prints nil	nil	nil
if floats:Num() // 1 == 1 then
  ints:Get(2) --! no-such-element; incomplete
end
