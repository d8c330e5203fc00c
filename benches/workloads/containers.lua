-- 1,000 scores go into an array and a map, and are read back: four operations each.
local list, by_player, sum = UE.TArray(0), UE.TMap(0, 0), 0

function update()
  list:Clear()
  by_player:Clear()
  for i = 1, 1000 do
    list:Add(i * 3)
    by_player:Add(i * 7, i)
  end
  for i = 1, 1000 do sum = sum + list:Get(i) + by_player:Find(i * 7) end
end

function shutdown() print(string.format("%d", sum)) end
