-- 5,000 movers that each make 11 temporaries a frame.
local MOVERS = 5000
local x, y, z, vx, vy, vz = {}, {}, {}, {}, {}, {}
for i = 1, MOVERS do
  x[i], y[i], z[i] = i % 100, i % 37, i % 11
  vx[i], vy[i], vz[i] = 0, 0, 0
end

function update(dt)
  local centre = Vector3(50, 18, 5)
  for i = 1, MOVERS do
    local position = Vector3(x[i], y[i], z[i])
    local velocity = Vector3(vx[i], vy[i], vz[i])
    local pull = Vector3.normalize(centre - position)
    local swirl = Vector3.cross(pull, velocity)
    velocity = velocity + (pull + swirl * 0.1) * dt
    position = position + velocity * dt
    x[i], y[i], z[i] = position.x, position.y, position.z
    vx[i], vy[i], vz[i] = Vector3.to_elements(velocity)
  end
end

function shutdown()
  local sum = 0
  for i = 1, MOVERS do sum = sum + x[i] + y[i] + z[i] end
  print(string.format("%.3f", sum))
end
