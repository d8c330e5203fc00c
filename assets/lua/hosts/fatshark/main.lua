-- Runs mods in place of a boot script. docs/mods.md is the manual.
local native, engine, entry_points = ...

local use, own = native.load_own("hosts/search/modules.lua")(native)(
  { "math", "string", "table", "Application", "ResourcePackage", "Unit", "World" },
  { "fatshark", "search" },
  { ["host/"] = native.mod_game() and "/hosts/darktide/" or "/hosts/vermintide/" }
)
own.IS_DARKTIDE, own.engine = native.mod_game(), engine

local stand_ins, game, packages = use("/stand_ins/guessing"), use("game/level"), use("game/packages")
local bursts, steps = use("bursts"), use("steps")
local loader, exercise, habits = use("loader"), use("exercise"), use("host/habits")
for _, name in ipairs({
  "helpers/math", "helpers/table", "helpers/string", "helpers/vectors", "helpers/unmodelled", "helpers/lenient",
  "game/managers", "game/extensions", "game/globals", "game/classes", "host/helpers", "scenario",
}) do
  use(name)
end

if not use("choices").is_tour then
  use("game/input")
  use("game/unit_data")
  use("moves")
end

bursts.skip = game.skip
entry_points.stand_in, entry_points.substitute = stand_ins.new, use("guesses").of_type

function entry_points.init() end
function entry_points.render() end

function entry_points.update()
  game.forget_the_dead()
  game.tick()
  packages.update(true)
  for _, mod in ipairs(loader.all) do bursts.run(mod, nil, steps.send, mod, "update", game.dt) end
  exercise.before_refill()
  if habits.calls_back_before_refill then packages.update() end
  game.refill_positions()
  if not habits.calls_back_before_refill then packages.update() end
  exercise.after_refill()
  game.update()
end

function entry_points.shutdown()
  game.refill_positions()
  exercise.shut_down()
  native.count_work(native.work)
end

local reload = entry_points.reload
function entry_points.reload() return loader.reload(reload) end

game.start()
loader.load_all()
