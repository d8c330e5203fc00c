-- Shoots at one creature after another, with a raycast that it makes once.
local Turret = {}
Turret.__index = Turret

function Turret.new(world)
  local unit = World.spawn_unit(world, "units/turret")
  Unit.set_name(unit, "turret")
  local ray = PhysicsWorld.make_raycast(world:physics_world(), "closest")
  return setmetatable({ world = world, unit = unit, ray = ray, aim = QuaternionBox(), wait = 0 }, Turret)
end

-- Gives the place where a shot landed, if one did. It is a temporary, good for this frame only.
function Turret:update(creatures)
  self.wait = self.wait - 1
  if #creatures == 0 or self.wait > 0 then
    return nil
  end
  self.wait = Unit.get_data(self.unit, "reload_frames")

  local from = Unit.world_position(self.unit, 1)
  local target = creatures[math.random(#creatures)].unit
  self.aim:store(Quaternion.look(Unit.world_position(target, 1) - from))
  Unit.set_local_rotation(self.unit, 1, self.aim:unbox())

  local hit, position, _, _, actor = self.ray:cast(from, Quaternion.forward(self.aim:unbox()), 40)
  if hit and Unit.has_data(Actor.unit(actor), "health") then
    local victim = Actor.unit(actor)
    Unit.set_data(victim, "health", Unit.get_data(victim, "health") - 1)
  end
  return position
end

function Turret:destroy()
  World.destroy_unit(self.world, self.unit)
end

return Turret
