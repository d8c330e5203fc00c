local UNpc = UE.Class("UNpc", "int Health, FVector Home, TArray<int> Marks, UNpc Friend")
local boss = UE.NewObject(UNpc)
boss.Friend = UE.NewObject(UNpc)
local scores = { [boss] = 7 }
local function heal(who) who.Health = 9 end

local function with_const(body) pcall(UE.Function("const UNpc Npc", body), boss) end

with_const(function(npc)
  assert(npc == boss and scores[npc] == 7 and npc.Home.X == 0 and npc:GetName() == "UNpc_0")
  npc.Friend.Health = 1
  boss.Health = npc.Health + 1
  heal(boss)
  print("read", npc.Health) --! prints read	9
end)

with_const(function(npc)
  npc.Health = 1 --! const-write
end)
with_const(function(npc)
  npc.Home.X = 1 --! const-write
end)
with_const(function(npc)
  local same = npc
  same.Marks:Add(1) --! const-write
end)
with_const(function(npc)
  npc:MarkAsGarbage() --! const-write
end)

local function hurt(_, who)
  who.Health = 0 --! const-write
end
local look = UE.Function("const UNpc Npc", function(npc)
  hurt(1, npc)
end)
pcall(function()
  look(boss) --! made const-write
end)

hurt(1, boss)
UE.Function("const UNpc From, UNpc To", function(from, to) to.Health = from.Health + 2 end)(boss, boss)
print("after", boss.Health) --! prints after	2
