-- Runs UnLua's modules in place of a boot script. docs/unlua.md is the manual.

---@type Native, table, table<string, function>
local native, engine, entry_points = ...

local use = native.load_own("hosts/unreal/start.lua")(native, engine, entry_points)
for _, name in ipairs({ "fields", "methods", "delegates", "timers", "namespace", "library" }) do use(name) end

use("play").begin(use("events"))
use("modules").load_all()
