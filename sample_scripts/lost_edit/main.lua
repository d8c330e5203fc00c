-- Lost edit
-- A potion is drunk, and the inventory still has three.
--
-- Play past frame 60, when the collector finds a changed copy that nobody read. Click the warning:
-- Values shows the copy with two potions beside the array with three. Mend it with GetRef.

local FItem = UE.Struct("FItem", "FName Name, int Count")
local inventory = UE.TArray(FItem)

local function give(name, count)
  local item = FItem()
  item.Name, item.Count = name, count
  inventory:Add(item)
end

local function shoot()
  local arrows = inventory:GetRef(1)
  arrows.Count = arrows.Count - 1
end

local function drink()
  local potions = inventory[2]
  potions.Count = potions.Count - 1
end

function init()
  give("arrow", 20)
  give("potion", 3)
end

local frame = 0
function update(dt)
  frame = frame + 1
  if frame == 20 then
    shoot()
  elseif frame == 40 then
    drink()
    print(inventory[1].Count .. " arrows, " .. inventory[2].Count .. " potions")
  end
end
