-- Sets up what UE4SS and UnLua have in common: a game that is made up as it is asked about.

---@type Native, table, table<string, function>
local native, engine, entry_points = ...

local folders = { string.lower(native.unreal_host() --[[@as string]]), "unreal", "search" }
local use, own = native.load_own("hosts/search/modules.lua")(native)({ "math", "string", "table", "os" }, folders, {})
own.Script, own.ipairs = engine.Script, native.real.ipairs
-- Over a TArray it gives copies, as it goes by `__index`.
_G.ipairs = native.real.ipairs

-- In the search's measure of work, so that its budget lasts some seconds.
local WORK_OF_AN_INSTRUCTION, WORK_OF_A_START, WORK_OF_A_SWEPT_KIB = 1 / 40, 10000, 1

local sweep, collectgarbage = entry_points.sweep, collectgarbage
function entry_points.sweep()
  native.count_work(collectgarbage("count") * WORK_OF_A_SWEPT_KIB)
  sweep()
end

local play = use("play")
use("members")
use("lenient")
use("scenario")

entry_points.stand_in, entry_points.substitute = use("stand_ins").for_library, use("guesses").of_type
entry_points.update = play.frame

function entry_points.init() end
function entry_points.render() end

function entry_points.shutdown()
  play.shut_down()
  native.count_work(WORK_OF_A_START + native.instructions_run() * WORK_OF_AN_INSTRUCTION)
end

return use
