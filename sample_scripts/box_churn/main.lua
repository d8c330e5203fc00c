-- Box churn
-- Every particle gets a new box in every frame.
--
-- Open Userdata and play: the live count saws up and down at each collection. The warning comes
-- with the first one, in frame 60. Mend it with store(), as the velocity already does.

local particles = {}

function init()
  for i = 1, 50 do
    particles[i] = { position = Vector3Box(0, 0, i), velocity = Vector3Box(1, 0, 4) }
  end
end

function update(dt)
  for _, particle in ipairs(particles) do
    local velocity = particle.velocity:unbox() + Vector3(0, 0, -9.8) * dt
    particle.velocity:store(velocity)
    particle.position = Vector3Box(particle.position:unbox() + velocity * dt)
  end
end
