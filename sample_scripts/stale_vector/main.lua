-- Stale vector
-- A position is kept from one frame to the next.
--
-- Play until the runner starts to sprint. The details show the line that made the vector, and what
-- had taken its slot by the time it was read. Mend it by keeping the position in a Vector3Box.

local Runner = {}
Runner.__index = Runner

function Runner:update(dt, sprinting)
  local step = Vector3.forward() * (sprinting and 9 or 4) * dt
  local now = Unit.world_position(self.unit, 1) + step
  Unit.set_local_position(self.unit, 1, now)
  if sprinting then
    local moved = now - self.last
    self.speed = Vector3.length(moved) / dt
  end
  self.last = Unit.world_position(self.unit, 1)
end

-- Other work, which takes more of the buffer as the flock grows.
local function circle(birds, time)
  for i = 1, birds do
    local turn = Quaternion(Vector3.up(), time + i)
    local offset = Quaternion.forward(turn) * 12 + Vector3(0, 0, 20)
    if i % 4 == 0 then
      local pose = Matrix4x4.from_quaternion_position(turn, offset)
    end
  end
end

local world, runner
local frame = 0

function init()
  world = Application.new_world()
  runner = setmetatable({ unit = World.spawn_unit(world, "runner", Vector3(4, 0, 0)) }, Runner)
end

function update(dt)
  frame = frame + 1
  circle(math.floor(45 + 25 * math.sin(frame / 16)), frame * dt)
  runner:update(dt, frame >= 120)
end

function shutdown()
  Application.release_world(world)
end
