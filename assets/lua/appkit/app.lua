-- The Appkit: manages one world, and the levels in it.
require "core/appkit/lua/util"
require "core/appkit/lua/camera_wrapper"
local ComponentManager = require "core/appkit/lua/component_manager"
local LevelWrapper = require "core/appkit/lua/level_wrapper"
local WorldWrapper = require "core/appkit/lua/world_wrapper"
local Keyboard, Mouse, Vector3 = stingray.Keyboard, stingray.Mouse, stingray.Vector3

local levels = {}

function Appkit.setup_application() Appkit.was_setup = true end
function Appkit.is_standalone() return true end

-- Only the editor's Test Level has a view to start from.
function Appkit.get_editor_view_position() return nil end
function Appkit.get_editor_view_rotation() return nil end

function Appkit.manage_world(world, viewport)
  Appkit.managed_world = WorldWrapper(world, viewport)
  return Appkit.managed_world
end

function Appkit.get_managed_world(world)
  local managed = Appkit.managed_world
  return managed and (world == nil or managed.world == world) and managed or nil
end

function Appkit.unmanage_world(world)
  local managed = Appkit.get_managed_world(world)
  if not managed then return end
  Appkit.managed_world = nil
  managed:shutdown()
end

function Appkit.get_managed_level(level)
  for place, managed in ipairs(levels) do
    if managed.level == level then return managed, place end
  end
end

function Appkit.manage_level(level, name)
  levels[#levels + 1] = LevelWrapper(level, name)
  return levels[#levels]
end

function Appkit.manage_level_object(level, object_class, object)
  local managed = Appkit.get_managed_level(level) or Appkit.manage_level(level)
  managed:manage_object(object_class, object)
end

function Appkit.unmanage_level_object(level, object_class, object)
  local managed = Appkit.get_managed_level(level)
  if managed then managed:unmanage_object(object_class, object) end
end

-- Their names in early versions.
Appkit.get_managed_world_wrapper, Appkit.get_managed_level_wrapper = Appkit.get_managed_world, Appkit.get_managed_level

function Appkit.unmanage_level(level)
  local managed, place = Appkit.get_managed_level(level)
  if not managed then return end
  table.remove(levels, place)
  managed:shutdown()
  ComponentManager.on_level_shutdown(level)
end

local function held(key) return Keyboard.button(Keyboard.button_id(key)) end

Appkit.input_mapper = {}
function Appkit.input_mapper:get_motion_input()
  local move = Vector3(held("d") - held("a"), held("w") - held("s"), 0)
  return { move = Vector3.normalize(move), pan = Mouse.axis(Mouse.axis_id("mouse")) }
end

function Appkit.update(dt)
  ComponentManager.update_managers(dt, ComponentManager.update_pre_world)
  if Appkit.managed_world then Appkit.managed_world:update(dt) end
  ComponentManager.update_managers(dt, ComponentManager.update_post_world)
  for _, managed in ipairs(levels) do managed:update(dt) end
end

function Appkit.render()
  if Appkit.managed_world then Appkit.managed_world:render() end
end

function Appkit.shutdown()
  while levels[1] do Appkit.unmanage_level(levels[#levels].level) end
  ComponentManager.shutdown_managers()
  Appkit.unmanage_world()
end

-- The helpers that we lack are stand-ins.
local MODULES = {
  DebugMenu = "debug_menu", DebugScrollbox = "debug_scrollbox", InputMapper = "input_mapper", LoadingScreen = "loading_screen",
  PlayerUtil = "player_util", UnitController = "unit_controller", UnitLink = "unit_link",
}
local unmodelled = require "core/appkit/lua/unmodelled"
local lacking = unmodelled("Appkit", {})
unmodelled("Appkit.input_mapper", Appkit.input_mapper)
unmodelled("Appkit.Util", Appkit.Util)
for _, name in ipairs({ "CameraWrapper", "ComponentManager", "LevelWrapper", "WorldWrapper" }) do
  unmodelled("Appkit." .. name, Appkit[name])
end
return setmetatable(Appkit, {
  __index = function(_, name) return MODULES[name] and require("core/appkit/lua/" .. MODULES[name]) or lacking[name] end,
})
