-- A unit's camera, as a component.
local class = require "core/appkit/lua/class"
local ComponentManager = require "core/appkit/lua/component_manager"
local Camera, Unit = stingray.Camera, stingray.Unit
local CameraWrapper = class()
Appkit.CameraWrapper = CameraWrapper
ComponentManager.give_manager(CameraWrapper)

function CameraWrapper:init(owner, unit, camera_index)
  self.entity, self.unit, self.world, self.camera = owner, unit, Unit.world(unit), Unit.camera(unit, camera_index or 1)
  self.is_enabled = false
  CameraWrapper.manager:add_component(owner, self, Unit.level(unit))
end

local function set_enabled(self, is_enabled)
  local managed = Appkit.get_managed_world(self.world)
  if managed then managed:set_camera_enabled(self.camera, self.unit, is_enabled) end
  self.is_enabled = is_enabled
end

function CameraWrapper:enable() set_enabled(self, true) end
function CameraWrapper:disable() set_enabled(self, false) end
CameraWrapper.shutdown = CameraWrapper.disable
function CameraWrapper:get_camera() return self.camera end

for _, part in ipairs({ "position", "rotation", "pose" }) do
  for _, name in ipairs({ "world_" .. part, "local_" .. part, "set_local_" .. part }) do
    CameraWrapper[name] = function(self, ...) return Camera[name](self.camera, ...) end
  end
end

return CameraWrapper
