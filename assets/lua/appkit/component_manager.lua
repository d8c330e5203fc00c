-- Keeps each owner's component of one class, and updates them every frame.
local class = require "core/appkit/lua/class"
local ComponentManager = class()
Appkit.ComponentManager = ComponentManager
ComponentManager.update_pre_world, ComponentManager.update_post_world = 1, 2

local managers = {}

local function notify(component, event, ...)
  if component[event] then component[event](component, ...) end
end

function ComponentManager:init(update_group)
  self.update_group, self.entries = update_group or ComponentManager.update_post_world, {}
  managers[#managers + 1] = self
end

function ComponentManager.give_manager(component_class, update_group)
  component_class.manager = rawget(component_class, "manager") or ComponentManager(update_group)
end

function ComponentManager:add_component(owner, component, level)
  self.entries[#self.entries + 1] = { owner = owner, component = component, level = level }
end

function ComponentManager:get(owner)
  for _, entry in ipairs(self.entries) do
    if entry.owner == owner then return entry.component end
  end
end

-- Entries are replaced and not changed, so that a component may remove another while they update.
local function remove(manager, is_doomed)
  local entries = manager.entries
  manager.entries = {}
  for _, entry in ipairs(entries) do
    entry.is_removed = is_doomed(entry)
    if not entry.is_removed then manager.entries[#manager.entries + 1] = entry end
  end
  for _, entry in ipairs(entries) do
    if entry.is_removed then notify(entry.component, "shutdown") end
  end
end

function ComponentManager:remove_component(owner)
  remove(self, function(entry) return entry.owner == owner end)
end

function ComponentManager.remove_components(owner)
  for _, manager in ipairs(managers) do manager:remove_component(owner) end
end

function ComponentManager.update_managers(dt, update_group)
  for _, manager in ipairs(managers) do
    for _, entry in ipairs(manager.update_group == update_group and manager.entries or {}) do
      if not entry.is_removed then notify(entry.component, "update", dt) end
    end
  end
end

function ComponentManager.on_level_shutdown(level)
  for _, manager in ipairs(managers) do
    for _, entry in ipairs(manager.entries) do
      if entry.level == level then notify(entry.component, "on_level_shutdown", level) end
    end
    remove(manager, function(entry) return entry.level == level end)
  end
end

function ComponentManager.shutdown_managers()
  for _, manager in ipairs(managers) do remove(manager, function() return true end) end
end

return ComponentManager
