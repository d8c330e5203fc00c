-- Calling mistakes
-- Four kinds of binding look alike, and are called differently.
--
-- It stops once for each mistake: press Space to go on. A colon works on a world or a box, but not
-- on a unit or on Mouse; a box is no vector, and a unit is no actor.

local world, car, parked_at
local frame = 0

function init()
  world = Application.new_world()
  car = world:spawn_unit("car")
  parked_at = Vector3Box(3, 0, 0)
end

function update(dt)
  frame = frame + 1
  if frame == 20 then
    car:set_name("taxi")
  elseif frame == 40 then
    local clicked = Mouse:pressed(0)
  elseif frame == 60 then
    Unit.set_local_position(car, 1, parked_at)
  elseif frame == 80 then
    local speed = Vector3.length(Actor.velocity(car))
  end
end

function shutdown()
  Application.release_world(world)
end
