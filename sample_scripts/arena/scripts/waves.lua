-- Loads each wave's package in the background, and unloads it when its last creature is gone.
local Waves = {}
Waves.__index = Waves

local KINDS = { "bat", "golem", "wisp" }
local GROUP, GROUP_EVERY = 12, 12

function Waves.new(world)
  local self = setmetatable({ world = world, number = 0, creatures = {}, to_spawn = 0, frame = 0 }, Waves)
  self:request_next()
  return self
end

function Waves:request_next()
  self.next_kind = KINDS[self.number % #KINDS + 1]
  self.next_pack = Application.resource_package("packages/" .. self.next_kind .. "s")
  ResourcePackage.load(self.next_pack)
end

local function release(pack)
  ResourcePackage.unload(pack)
  Application.release_resource_package(pack)
end

function Waves:begin_wave()
  if self.pack then
    release(self.pack)
  end
  self.pack, self.kind, self.number = self.next_pack, self.next_kind, self.number + 1
  ResourcePackage.flush(self.pack)
  self.to_spawn = self.kind == "golem" and 2 * GROUP or 4 * GROUP
  print(string.format("wave %d: %d %ss", self.number, self.to_spawn, self.kind))
  self:request_next()
end

function Waves:spawn()
  local angle = math.random() * 2 * math.pi
  local position = Vector3(math.cos(angle), math.sin(angle), 0) * (20 + 10 * math.random())
  local unit = World.spawn_unit(self.world, "units/" .. self.kind, position)
  Unit.set_data(unit, "home", position)
  self.creatures[#self.creatures + 1] = { unit = unit, velocity = Vector3Box() }
  self.to_spawn = self.to_spawn - 1
end

local function steer(creature, dt)
  local unit = creature.unit
  local position = Unit.local_position(unit, 1)
  local inward = Vector3.normalize(-position)
  local around = Vector3.cross(inward, Vector3.up())
  local wanted = (inward * (Vector3.length(position) - 5) / 10 + around) * Unit.get_data(unit, "speed")
  local velocity = Vector3.lerp(creature.velocity:unbox(), wanted, 3 * dt)
  creature.velocity:store(velocity)
  local lean = Quaternion(Vector3.forward(), 0.05 * Vector3.length(velocity))
  local rotation = Quaternion.multiply(Quaternion.look(velocity), lean)
  local pose = Matrix4x4.from_quaternion_position(rotation, position + velocity * dt)
  Unit.set_local_pose(unit, 1, Matrix4x4.multiply(Matrix4x4.identity(), pose))
end

function Waves:update(dt)
  self.frame = self.frame + 1
  local creatures = self.creatures
  for i = #creatures, 1, -1 do
    if Unit.get_data(creatures[i].unit, "health") <= 0 then
      World.destroy_unit(self.world, table.remove(creatures, i).unit)
    else
      steer(creatures[i], dt)
    end
  end

  if self.to_spawn > 0 and self.frame % GROUP_EVERY == 0 then
    for _ = 1, GROUP do
      self:spawn()
    end
  elseif self.to_spawn == 0 and #creatures == 0 and ResourcePackage.has_loaded(self.next_pack) then
    self:begin_wave()
  end
end

function Waves:destroy()
  for _, creature in ipairs(self.creatures) do
    World.destroy_unit(self.world, creature.unit)
  end
  if self.pack then
    release(self.pack)
  end
  release(self.next_pack)
end

return Waves
