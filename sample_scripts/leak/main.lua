-- Leak
-- Arrows that miss stay in the wall, and are never destroyed.
--
-- The game quits by itself after three seconds. Watch the live units pile up in Handles. The finding
-- comes at shutdown: it points at the spawn, and names the table that still holds an arrow.

local world = Application.new_world()
local arrows, frame = {}, 0
Wall = { stuck = {} }

local function shoot()
  local unit = World.spawn_unit(world, "arrow")
  arrows[#arrows + 1] = { unit = unit, will_hit = math.random() < 0.6, lands = frame + 20 }
end

function update(dt)
  frame = frame + 1
  if frame % 6 == 0 then
    shoot()
  end
  while arrows[1] and arrows[1].lands <= frame do
    local arrow = table.remove(arrows, 1)
    if arrow.will_hit then
      World.destroy_unit(world, arrow.unit)
    else
      table.insert(Wall.stuck, arrow.unit)
    end
  end
  if frame == 180 then
    Application.quit()
  end
end

function shutdown()
  for _, arrow in ipairs(arrows) do
    World.destroy_unit(world, arrow.unit)
  end
end
