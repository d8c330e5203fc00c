-- Appkit.class(existing, parent): calling a class makes an instance, and runs its init.
Appkit = rawget(_G, "Appkit") or {}

local function instantiate(class, ...)
  local instance = setmetatable({}, class)
  if instance.init then instance:init(...) end
  return instance
end

function Appkit.class(existing, parent)
  local class = existing or {}
  class.__index, class.super = class, parent
  return setmetatable(class, { __index = parent, __call = instantiate })
end

return Appkit.class
