--! prints load one, init, tick, update, render, level ends, stop, unload one, load two, update, render, bye, unload two
--! args --frames 2
local events = {}
local function note(event) return function() events[#events + 1] = event end end
SimpleProject.config.standalone_init_level_name = "one"

local Base = Appkit.class()
Base.update, Base.on_level_shutdown, Base.shutdown = note("tick"), note("level ends"), note("stop")
local Score = Appkit.class(nil, Base)
Appkit.ComponentManager.give_manager(Score)
function Score:init(owner) Score.manager:add_component(owner, self, SimpleProject.level) end

Project = { render = note("render"), shutdown = note("bye") }
function Project.on_level_load_pre_flow() note("load " .. SimpleProject.level_name)() end
function Project.on_level_shutdown_post_flow()
  note("unload " .. SimpleProject.level_name)()
  if SimpleProject.level_name == "two" then print(table.concat(events, ", ")) end
end
function Project.on_init_complete()
  local player = {}
  assert(Score(player) == Score.manager:get(player) and Appkit.Util.plat("pc", "pad") == "pc")
  local camera = Appkit.CameraWrapper(player, SimpleProject.camera_unit, 1)
  camera:set_local_position(Vector3(1, 2, 3))
  camera:enable()
  assert(camera:world_position().z == 3 and Appkit.managed_world:get_enabled_camera() == camera:get_camera())
  note("init")()
end
function Project.update(dt)
  note("update")()
  SimpleProject.change_level("two")
end
