-- The game's globals and modules: a few real ones, then those of its checkout, and else stand-ins.
local native, use = ...
local stand_ins, usage, steps, entries = use("/stand_ins/guessing"), use("/stand_ins/usage"), use("steps"), use("entries")
local checkout, game = use("game/checkout"), use("game/level")

local globals = {}

local noted = {}

local function new_stand_in(name)
  if not noted[name] then native.note_stand_in(name) end
  noted[name] = true
  return stand_ins.new(name, { __newindex = entries.override, is_constant = true, word = name })
end

-- Modules

-- By path: what mods want to do to each instance of that module.
local patches = {}

local function patched(path, instance)
  for _, patch in ipairs(patches[path] or {}) do patch(instance) end
  return instance
end

-- A path that starts as a mod's does is a slip, and no module of the game's.
local function is_a_mods(path)
  return path:lower():find("scripts/mods/", 1, true)
end

-- One of the game's scripts brings in most of the rest, so those further off than this are stand-ins.
local DEEPEST = 2
local depth = 0

-- Other scripts would have added to it, so a field that must be there is a stand-in.
local function completed(value, name)
  if type(value) ~= "table" or getmetatable(value) then return value end
  local rest = stand_ins.new(name)
  return setmetatable(value, { __index = function(_, key)
    local facts = depth == 0 and type(key) == "string" and key:find("^[%w_]+$") and usage.of_field(key)
    return facts and (facts.must_be_there or facts.is_called) and rest[key] or nil
  end })
end

local function from_checkout(path, load_it)
  depth = depth + 1
  local ok, result = steps.aside("the game's " .. path, load_it, path)
  depth = depth - 1
  checkout.note_real(ok and result)
  return ok and completed(result, path:match("[^/]*$"))
end

local function load_module(path, load_it)
  local found = native.find_script(path)
  if native.is_the_games(found or "") then
    return from_checkout(path, load_it) or new_stand_in(path:match("[^/]*$"))
  elseif found or is_a_mods(path) then
    return load_it(path)
  end
  if depth == 0 then checkout.check_absent_module(path) end
  return new_stand_in(path:match("[^/]*$"))
end

local loading = {}

-- The paths from `add_require_path`, which the framework reads each time (its require.lua).
globals.run_anew = {}

function globals.require(path)
  if stand_ins.name_of(path) then return path() end
  if globals.run_anew[path] then return globals.dofile(path) end
  if type(path) ~= "string" or native.modules[path] or package.preload[path] then return require(path) end
  if loading[path] or depth >= DEEPEST then return stand_ins.new(path) end
  loading[path] = native.is_the_games(native.find_script(path) or "")
  native.modules[path] = load_module(path, require)
  loading[path] = nil
  return patched(path, native.modules[path])
end

function globals.dofile(path)
  if depth >= DEEPEST then return stand_ins.new(tostring(path)) end
  local found = native.find_script(tostring(path))
  if found and not native.is_the_games(found) then return dofile(path) end
  return patched(path, load_module(tostring(path), dofile))
end
_G.require, _G.dofile, _G.local_require = globals.require, globals.dofile, globals.dofile

function globals.unpatched(path) return load_module(path, dofile) end

function globals.patch(path, patch)
  if type(path) == "string" and not is_a_mods(path) and not native.find_script(path) then
    checkout.check_absent_module(path)
    native.modules[path] = native.modules[path] or native.has_checkout() and stand_ins.new(path) or nil
  end
  patches[path] = patches[path] or {}
  table.insert(patches[path], patch)
  if native.modules[path] then patch(native.modules[path]) end
end

function globals.forget_patches() patches = {} end

-- As the game would, some time after the mods have loaded.
function globals.require_patched()
  local paths = {}
  for path in pairs(patches) do paths[#paths + 1] = path end
  table.sort(paths)
  for _, path in ipairs(paths) do globals.require(path) end
end

-- Functions

function _G.fassert(condition, format, ...)
  if not condition then error(format and _G.string.format(format, ...) or "assertion failed!", 0) end
  return condition
end

function _G.ferror(format, ...) error(_G.string.format(format, ...), 0) end
function _G.printf(format, ...) print(_G.string.format(format, ...)) end
function _G.sprintf(format, ...) return _G.string.format(format, ...) end
function _G.Localize(id) return tostring(id) end
function _G.UIResolution() return 1920, 1080 end

-- Binds leading arguments to a function, or to an object's method by its name.
function _G.callback(first, ...)
  local bound, target = { n = select("#", ...), ... }, first
  if type(first) ~= "function" then
    local method = ...
    bound[1] = first
    target = function(...) return first[method](...) end
  end
  return function(...)
    local all = { unpack(bound, 1, bound.n) }
    for place = 1, select("#", ...) do all[bound.n + place] = (select(place, ...)) end
    return target(unpack(all, 1, bound.n + select("#", ...)))
  end
end

_G.RESOLUTION_LOOKUP = { width = 1920, height = 1080, res_w = 1920, res_h = 1080, scale = 1, inverse_scale = 1, inv_scale = 1 }
_G.BUILD, _G.PLATFORM, _G.IS_WINDOWS, _G.DEDICATED_SERVER = "release", "win32", true, false
_G.Mods = stand_ins.new("Mods")
_G.Mods.lua = { io = io, os = os, debug = debug, loadstring = loadstring, ffi = stand_ins.new("ffi") }

function _G.os.getenv(name)
  if native.is_trusted() then return native.real.os.getenv(name) end
  native.stand_in_used("value of " .. tostring(name))
  return name
end

-- The games' engines have more functions than are published. A slip in one of these tables is still an error.
local WELL_KNOWN = " Actor Camera Color Level Matrix4x4 Mover PhysicsWorld Quaternion ResourcePackage Unit Vector3 World "
for name, functions in pairs(engine) do
  if not getmetatable(functions) and not WELL_KNOWN:find(" " .. name .. " ") then
    setmetatable(functions, { __index = function(_, key)
      if type(key) ~= "string" or not key:find("^[%w_]+$") or not usage.of_field(key).is_called then return nil end
      functions[key] = new_stand_in(name .. "." .. key)
      return functions[key]
    end })
  end
end

-- A command that quits the game would end the checks too.
function engine.Application.quit() print("[A mod asked the game to quit]") end

-- Every other global

local sought = {}

function globals.named(name)
  if depth >= DEEPEST then return stand_ins.new(name) end
  local module = not sought[name] and rawget(_G, name) == nil and native.game_module(name)
  sought[name] = true
  if module then
    -- It starts with `Name = Name or {}`.
    loading[name] = true
    globals.require(module)
    loading[name] = nil
  end
  local value = module and completed(rawget(_G, name), name) or rawget(_G, name)
  if value == nil then value = rawget(_G.CLASS, name) end
  if module then checkout.note_real(value) end
  if value == nil then
    value = new_stand_in(name)
    checkout.note_stand_in(value, name)
  end
  rawset(_G, name, value)
  return value
end

setmetatable(_G, {
  __index = function(_, name)
    if type(name) ~= "string" or loading[name] then return nil end
    if game.MISSION_GLOBALS[name] then return (native.note_absent(name, "in a mission", name)) end
    if not usage.is_own_global(name) then return globals.named(name) end
    native.stand_in_used("nil in the global " .. name)
  end,
})

return globals
