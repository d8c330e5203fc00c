-- Makes the world, loads the first level, and calls the project's hooks.
local native = ...
local Appkit = require "core/appkit/lua/app"
local Application, Keyboard, Level, World = stingray.Application, stingray.Keyboard, stingray.Level, stingray.World

local CAMERA = "core/appkit/units/camera/camera"
local ENVIRONMENT = "core/stingray_renderer/environments/midday/midday"

SimpleProject = rawget(_G, "SimpleProject") or {}
local SimpleProject = SimpleProject
SimpleProject.config = SimpleProject.config or {
  camera_unit = CAMERA, camera_index = 1, create_free_cam_player = true, exit_standalone_with_esc_key = true,
}

local next_level, asked_at

local function hook(name, ...)
  local project = SimpleProject.extension_project
  if project and project[name] then project[name](...) end
end

-- The package is loaded as the loading screen would, but at once.
local function load_package(name)
  local package = Application.resource_package(name)
  stingray.ResourcePackage.load(package)
  stingray.ResourcePackage.flush(package)
  return package
end

function SimpleProject.init()
  local config = SimpleProject.config
  Appkit.setup_application()
  Appkit.custom_load_level_function = SimpleProject.load_level
  Appkit.custom_unload_level_function = SimpleProject.unload_level
  SimpleProject.package = config.loading_screen_end_package and load_package(config.loading_screen_end_package)

  local world = Application.new_world()
  local managed, environment = Appkit.manage_world(world, config.viewport), config.shading_environment or ENVIRONMENT
  managed:set_shading_environment(World.create_shading_environment(world, environment), environment)
  local unit = World.spawn_unit(world, config.camera_unit or CAMERA)
  managed:set_camera_enabled(stingray.Unit.camera(unit, config.camera_index or 1), unit, true)
  SimpleProject.world, SimpleProject.camera_unit = world, unit

  if config.standalone_init_level_name then SimpleProject.load_level(config.standalone_init_level_name) end
  hook("on_init_complete")
end

function SimpleProject.load_level(resource, name)
  local level = World.load_level(SimpleProject.world, resource)
  SimpleProject.level, SimpleProject.level_name = level, name or resource
  Appkit.manage_level(level, SimpleProject.level_name)
  hook("on_level_load_pre_flow")
  Level.trigger_level_loaded(level)
end

function SimpleProject.unload_level(level)
  level = level or SimpleProject.level
  if not level then return end
  Level.trigger_level_shutdown(level)
  Appkit.unmanage_level(level)
  hook("on_level_shutdown_post_flow")
  World.destroy_level(SimpleProject.world, level)
  SimpleProject.level, SimpleProject.level_name = nil, nil
end

-- It happens as the next update begins, so that the running script keeps its level.
function SimpleProject.change_level(resource) next_level, asked_at = resource, native.here() end
function Appkit.set_pending_level_change(_, resource) SimpleProject.change_level(resource) end

local update_appkit = Appkit.update
function Appkit.update(dt)
  local resource = next_level
  next_level = nil
  if resource then
    native.on_behalf_of(asked_at)
    Appkit.custom_unload_level_function(SimpleProject.level)
    Appkit.custom_load_level_function(resource)
    native.on_behalf_of(0)
  end
  update_appkit(dt)
end

function SimpleProject.update(dt)
  Appkit.update(dt)
  hook("update", dt)
  if SimpleProject.config.exit_standalone_with_esc_key and Keyboard.pressed(Keyboard.button_id("esc")) then
    Application.quit()
  end
end

function SimpleProject.render()
  hook("render")
  Appkit.render()
end

function SimpleProject.shutdown()
  if not SimpleProject.world then return end
  hook("shutdown")
  SimpleProject.unload_level()
  Appkit.shutdown()
  Application.release_world(SimpleProject.world)
  if SimpleProject.package then Application.release_resource_package(SimpleProject.package) end
  SimpleProject.world, SimpleProject.camera_unit, SimpleProject.package = nil, nil, nil
end

return require("core/appkit/lua/unmodelled")("SimpleProject", SimpleProject)
