-- Arena
-- A turret holds off waves of creatures, and gets every lifetime right.
--
-- No findings: watch a healthy game. Temp buffer swells with each wave, Handles shows creatures
-- come and go, Userdata their boxes being collected, and Assets each wave's package loading ahead.

local Sparks = require("scripts/sparks")
local Turret = require("scripts/turret")
local Waves = require("scripts/waves")

local world, level, turret, waves, sparks

function init()
  world = Application.new_world()
  level = World.load_level(world, "levels/arena")
  sparks = Sparks.new(220)
  turret = Turret.new(world)
  waves = Waves.new(world)
end

function update(dt)
  waves:update(dt)
  local hit_at = turret:update(waves.creatures)
  if hit_at then
    sparks:burst(hit_at)
  end
  sparks:update(dt)
  World.update(world, dt)
end

function shutdown()
  waves:destroy()
  turret:destroy()
  World.destroy_level(world, level)
  Application.release_world(world)
end
