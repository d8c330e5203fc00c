--! prints done; args --frames 700
local world = Application.new_world()
local unit, frame = World.spawn_unit(world, "torch"), 0
local function create() return World.create_particles(world, "fx/fire", Vector3.zero()) end
local burst, stopped, destroyed, linked, looping = create(), create(), create(), create(), create()
World.stop_spawning_particles(world, stopped)
World.link_particles(world, linked, unit, 1, Matrix4x4.identity(), "destroy")
World.move_particles(world, looping, Vector3(1, 0, 0))
World.destroy_particles(world, destroyed) --! ended dead-handle
pcall(World.move_particles, world, destroyed, Vector3.zero()) --! dead-handle

local function playing()
  local marks = ""
  for _, id in ipairs({ burst, stopped, destroyed, linked, looping, 12345 }) do
    marks = marks .. (World.are_particles_playing(world, id) and "x" or "-")
  end
  return marks
end
local expected = { [1] = "xx-xx-", [100] = "x--xx-", [101] = "x---x-", [700] = "----x-" }
function update()
  frame = frame + 1
  assert(playing() == (expected[frame] or playing()), playing())
  if frame == 100 then World.destroy_unit(world, unit) end
end
function shutdown()
  World.destroy_particles(world, burst)
  print("done")
end
