-- Dead unit
-- A turret keeps aiming at a rat that a trap has destroyed.
--
-- Play until it stops. The details show where the rat was spawned and where it was destroyed, and
-- Handles shows that a new rat already has its slot. Mend it by testing Unit.alive first.

local world
local rats, turret, frame = {}, {}, 0

local function spawn_rat()
  local rat = World.spawn_unit(world, "rat", Vector3(20, #rats, 0))
  Unit.set_data(rat, "speed", 10 + #rats)
  rats[#rats + 1] = rat
end

local function run_into_trap(dt)
  for i = #rats, 1, -1 do
    local position = Unit.local_position(rats[i], 1)
    position.x = position.x - Unit.get_data(rats[i], "speed") * dt
    Unit.set_local_position(rats[i], 1, position)
    if position.x < 0 then
      World.destroy_unit(world, table.remove(rats, i))
      spawn_rat()
    end
  end
end

local function aim()
  turret.target = turret.target or rats[1]
  local at = Unit.world_position(turret.target, 1)
  Unit.set_local_rotation(turret.unit, 1, Quaternion.look(at))
end

function init()
  world = Application.new_world()
  turret.unit = World.spawn_unit(world, "turret")
  spawn_rat()
end

function update(dt)
  frame = frame + 1
  if frame % 15 == 0 and #rats < 8 then
    spawn_rat()
  end
  run_into_trap(dt)
  aim()
end

function shutdown()
  Application.release_world(world)
end
