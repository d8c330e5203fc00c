---@meta
-- The mod frameworks of Vermintide 2 and Darktide, and the games' globals that mods use most.
-- For the rest of a game, add a checkout of its scripts to `workspace.library`.

--- A mod keeps its own fields and callbacks here too.
---@class Mod
---@field [string] any
local Mod = {}

--- Another mod may not be installed, and is then nil.
---@param name string
---@return Mod
function get_mod(name) end

---@param name string
---@param parts table<string, any>
---@return Mod
function new_mod(name, parts) end

---@return string
function Mod:get_name() end

---@return string
function Mod:get_readable_name() end

---@return string
function Mod:get_description() end

---@return boolean
function Mod:is_enabled() end

---@param setting string
---@return any
function Mod:get(setting) end

---@param setting string
---@param value any
---@param is_announced? boolean
function Mod:set(setting, value, is_announced) end

---@param id string
---@param ... any
---@return string
function Mod:localize(id, ...) end

---@param format any
---@param ... any
function Mod:echo(format, ...) end

---@param format any
---@param ... any
function Mod:notify(format, ...) end

---@param format any
---@param ... any
function Mod:info(format, ...) end

---@param format any
---@param ... any
function Mod:warning(format, ...) end

---@param format any
---@param ... any
function Mod:error(format, ...) end

---@param format any
---@param ... any
function Mod:debug(format, ...) end

--- The handler gets the hooked function first, and must call it.
---@param object table|string
---@param method string|function
---@param handler? function
function Mod:hook(object, method, handler) end

--- The handler runs after the hooked function.
---@param object table|string
---@param method string|function
---@param handler? function
function Mod:hook_safe(object, method, handler) end

--- The handler takes the hooked function's place.
---@param object table|string
---@param method string|function
---@param handler? function
function Mod:hook_origin(object, method, handler) end

---@param object table|string
---@param method? string
function Mod:hook_enable(object, method) end

---@param object table|string
---@param method? string
function Mod:hook_disable(object, method) end

--- Darktide only.
---@param path string
---@param handler fun(module: any)
function Mod:hook_require(path, handler) end

---@param name string
---@param description string|function
---@param handler? function
function Mod:command(name, description, handler) end

--- It lasts through a reload of the mods.
---@param name string
---@param default? table
---@return table
function Mod:persistent_table(name, default) end

---@param body function
---@param ... any
---@return boolean
---@return any ...
function Mod:pcall(body, ...) end

---@param path string
---@return any ...
function Mod:dofile(path) end

--- Darktide only.
---@param path string
---@return any ...
function Mod:io_dofile(path) end

--- Darktide only.
---@param path string
function Mod:add_require_path(path) end

--- The package stays until `unload_package`.
---@param name string
---@param callback? function
---@param is_blocking? boolean
function Mod:load_package(name, callback, is_blocking) end

---@param name string
function Mod:unload_package(name) end

---@param name string
---@return string?
function Mod:package_status(name) end

---@type any
Managers = {}

---@type any
CLASS = {}

---@type any
Mods = {}

---@type any
ScriptUnit = {}

---@type any
ScriptWorld = {}

---@type any
RESOLUTION_LOOKUP = {}

---@type any
GameParameters = {}

---@type any
NetworkConstants = {}

IS_WINDOWS, HAS_STEAM, DEDICATED_SERVER, BUILD, PLATFORM = true, true, false, "release", "win32"

-- Each game adds many helpers to these.

---@class mathlib
---@field [string] any

---@class stringlib
---@field [string] any

---@class tablelib
---@field [string] any

--- Refilled after mods update, so its vectors are stale in `mod.update`, commands and keybinds.
---@type table<Unit, Vector3>
POSITION_LOOKUP = {}

---@type table<Unit, any>
ALIVE = {}

---@type table<Unit, boolean>
HEALTH_ALIVE = {}

---@param ... any
---@return any
function class(...) end

---@param ... any
---@return function
function callback(...) end

---@param condition any
---@param format? string
---@param ... any
function fassert(condition, format, ...) end

---@param format string
---@param ... any
function ferror(format, ...) end

---@param format string
---@param ... any
function printf(format, ...) end

---@param id string
---@param ... any
---@return string
function Localize(id, ...) end
