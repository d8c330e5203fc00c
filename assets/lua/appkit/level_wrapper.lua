-- Updates the objects that scripts register with a level, and shuts them down with it.
local class = require "core/appkit/lua/class"
local LevelWrapper = class()
Appkit.LevelWrapper = LevelWrapper

function LevelWrapper:init(level, name)
  self.level, self.level_name, self.objects = level, name, {}
end

function LevelWrapper:manage_object(object_class, object)
  self.objects[#self.objects + 1] = { class = object_class, object = object or object_class }
end

-- The list is replaced and not changed, since objects do this from their `shutdown`.
function LevelWrapper:unmanage_object(object_class, object)
  local entries = self.objects
  self.objects = {}
  for _, entry in ipairs(entries) do
    entry.is_removed = entry.class == object_class and entry.object == (object or object_class)
    if not entry.is_removed then self.objects[#self.objects + 1] = entry end
  end
end

local function notify(self, event, argument)
  for _, entry in ipairs(self.objects) do
    if not entry.is_removed and entry.class[event] then entry.class[event](entry.object, argument) end
  end
end

function LevelWrapper:update(dt) notify(self, "update", dt) end
function LevelWrapper:shutdown() notify(self, "shutdown", self.level) end

return LevelWrapper
