-- Runs UE4SS mods in place of a boot script. docs/ue4ss.md is the manual.

---@type Native, table, table<string, function>
local native, engine, entry_points = ...

local use = native.load_own("hosts/unreal/start.lua")(native, engine, entry_points)
local events, loader, play = use("events"), use("loader"), use("play")
for _, name in ipairs({ "methods", "lookups", "hooks", "actions", "constants" }) do use(name) end

-- A save restarts the mods, as UE4SS's own reload does.
function entry_points.reload() loader.restart() end
function entry_points.carry_locals() end

events.restarts = loader.restart
play.begin(events)
loader.start()
