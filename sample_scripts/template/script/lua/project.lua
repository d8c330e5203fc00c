-- Template project
-- An Appkit project keeps a light from a level that has gone.
--
-- scenario.lua presses a key and opens the door, as a player would. The lantern goes with its level, and
-- its light with it. Press A to act on the game yourself, and U to see which functions never ran.

local SimpleProject = require "core/appkit/lua/simple_project"
require "core/wwise/lua/wwise_flow_callbacks"
local Keyboard, Light, Unit, World = stingray.Keyboard, stingray.Light, stingray.Unit, stingray.World

SimpleProject.config.standalone_init_level_name = "content/levels/porch"
Project, ProjectFlowCallbacks = Project or {}, ProjectFlowCallbacks or {}

function Project.on_level_load_pre_flow()
  local world = SimpleProject.world
  local lantern = World.unit_by_name(world, "lantern")
  if lantern then
    Project.light = Unit.light(lantern, "flame")
    local embers = World.create_particles(world, "content/effects/embers", Unit.world_position(lantern, 1))
    World.link_particles(world, embers, lantern, 1, stingray.Matrix4x4.identity(), "stop")
  end
end

function Project.update(dt)
  if Keyboard.pressed(Keyboard.button_id("l")) then
    Project.is_lit = not Project.is_lit
    Light.set_enabled(Project.light, Project.is_lit)
  end
end

function ProjectFlowCallbacks.open_door(inputs)
  SimpleProject.change_level(inputs.level)
end

function ProjectFlowCallbacks.ring_bell()
  print("ding")
end
