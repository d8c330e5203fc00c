-- One mistake, 2,000 times in each frame. Without checks, a plain Lua error takes its place.
local world, failures = Application.new_world(), 0
local unit, stale = World.spawn_unit(world, "units/rat", Vector3(0, 0, 0)), Vector3(1, 2, 3)
World.destroy_unit(world, unit)

local function use(i)
  local _ = i % 2 == 0 and Unit.local_position(unit, 1) or Vector3.length(stale)
end
local function fail() error("Vector3 made in frame 0 was used in frame 1") end
local mistake = Script and use or fail

function update()
  for i = 1, 2000 do failures = failures + (pcall(mistake, i) and 0 or 1) end
end

function shutdown() print(string.format("%d", failures)) end
