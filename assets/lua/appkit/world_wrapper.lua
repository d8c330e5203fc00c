-- Updates one world, and renders it through its enabled cameras.
local class = require "core/appkit/lua/class"
local Application = stingray.Application
local WorldWrapper = class()
Appkit.WorldWrapper = WorldWrapper

function WorldWrapper:init(world, viewport)
  self.world, self.enabled_cameras = world, {}
  self.viewport = Application.create_viewport(world, viewport or "default")
end

function WorldWrapper:set_camera_enabled(camera, unit, is_enabled)
  self.enabled_cameras[camera] = is_enabled and unit or nil
end

function WorldWrapper:get_enabled_camera() return next(self.enabled_cameras) end

function WorldWrapper:set_shading_environment(environment, name)
  self.shading_env, self.shading_env_name = environment, name
end

function WorldWrapper:debug_display_text(text) print(text) end

function WorldWrapper:update(dt) stingray.World.update(self.world, dt) end

function WorldWrapper:render()
  for camera, unit in pairs(self.enabled_cameras) do
    if stingray.Unit.alive(unit) then
      Application.render_world(self.world, camera, self.viewport, self.shading_env)
    else
      self.enabled_cameras[camera] = nil
    end
  end
end

function WorldWrapper:shutdown() Application.destroy_viewport(self.world, self.viewport) end

return WorldWrapper
