---@meta
-- Stingray's Appkit. Projects keep their own fields in both tables.

---@class Appkit
---@field [string] any
Appkit = {}

--- Calling the class makes an instance, and runs its `init`.
---@param existing? table
---@param parent? table
---@return any
function Appkit.class(existing, parent) end

---@return boolean
function Appkit.is_standalone() end

---@param world World
---@param viewport? string
---@return any wrapper
function Appkit.manage_world(world, viewport) end

---@param world World
function Appkit.unmanage_world(world) end

---@param level Level
---@param name? string
---@return any wrapper
function Appkit.manage_level(level, name) end

---@param level Level
function Appkit.unmanage_level(level) end

--- The class's `update` and `shutdown` are then called with the object.
---@param level Level
---@param class table
---@param object? table
function Appkit.manage_level_object(level, class, object) end

---@param level Level
---@param class table
---@param object? table
function Appkit.unmanage_level_object(level, class, object) end

---@class SimpleProject
---@field config table<string, any>
---@field world World
---@field level Level
---@field level_name string
---@field camera_unit Unit
---@field [string] any
SimpleProject = {}

--- It happens as the next update begins.
---@param resource string
function SimpleProject.change_level(resource) end
