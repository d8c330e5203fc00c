-- The type files say what the names do not.
--! args --runs 1
local chest = FindFirstOf("BP_Chest_C")
print(math.type(chest.Name) ~= nil, chest.Count:IsValid(), type(chest:Location())) --! prints true	true	boolean
