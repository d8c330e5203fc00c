-- Loads code: from the project's files by resource name, and as bytecode only if the user trusts it.
-- Nothing here reads a global later, since games replace `package` and make globals strict.
local native, engine, entry_points = ...
local next = next
local error, new_table, rawset, real_load, setfenv, setmetatable, tostring, type =
  error, native.new_table, rawset, load, native.setfenv, setmetatable, tostring, type

local mode = native.is_trusted() and "bt" or "t"

local function load_chunk(source, name)
  if mode == "t" and type(source) == "string" and source:byte() == 27 then return native.refuse("load bytecode") end
  local chunk, reason = real_load(source, name, mode)
  native.compiled()
  return chunk, reason
end

-- What the probes of a function that was dumped and loaded again read.
local unwatched = {}

function load(source, name, _, environment)
  local chunk, reason = load_chunk(source, name)
  if not chunk then return nil, reason end
  if mode == "bt" then native.plant(chunk, unwatched) end
  return environment and setfenv(chunk, environment) or chunk
end
loadstring = loadstring and load
local load = load

-- By file, and by the name of its chunk: the table that its probes read. src/syntax/probes.rs writes those.
local probes = {}

-- What a traced script calls (src/syntax/traces.rs). A host puts its own here before scripts load.
local function same(value) return value end
native.traces = { left = same, equal = same, type = same, number = same, key = same }
native.blocks_run, native.work = 0, 0
setmetatable(unwatched, { __index = native.traces })

native.kept, native.compiled_as = {}, {}
local function kept(key) return native.kept[key] end
unwatched.kept = kept

local function probe_table(file, size)
  local own = new_table(size, 8)
  own.kept = kept
  for name, trace in next, native.traces do own[name] = trace end
  return setmetatable(own, {
    __index = function(self, block)
      local is_first, is_watched = native.ran(file, block)
      if not is_watched then rawset(self, block, false) end
      if is_first then native.blocks_run = native.blocks_run + 1 end
    end,
  })
end

local gsub = string.gsub
local function without_marks(source) return (gsub(gsub(source, "^\239\187\191", ""), "^#[^\r\n]*", "")) end

local function compile(path, is_reload)
  local source, name, file = native.read_script(path)
  if not source then return nil, name end
  native.work = native.work + #source / 40
  -- LuaJIT skips these wherever it finds them, and Lua 5.4 only in a file.
  if native.is_54 then source = without_marks(source) end
  local plain, reason
  if not probes[file] then
    -- Only the script as it is written can give the right syntax error.
    plain, reason = load(source, name)
    if not plain then return nil, reason end
  end
  local probed, size = native.probed(file, is_reload)
  native.compiled_as[path] = file
  local chunk = probed and load_chunk(native.is_54 and without_marks(probed) or probed, name)
  if not chunk then
    native.unmeasured(file)
    return plain or load(source, name)
  end
  if not probes[file] then
    probes[file] = probe_table(file, size)
    probes[name] = probes[file]
    native.measured(file)
  end
  native.plant(chunk, probes[file])
  return chunk
end

local dump, getinfo, pcall = string.dump, native.debug.getinfo, pcall

-- A planted table would go into the bytecode as its address.
function string.dump(body, ...)
  if type(body) ~= "function" then return dump(body, ...) end
  local own = probes[getinfo(body, "S").source] or unwatched
  native.uproot(body)
  local ok, result = pcall(dump, body, ...)
  native.plant(body, own)
  return ok and result or error(result, 2)
end
native.compile = compile

-- Compiles a file of assets/lua.
function native.load_own(path)
  local chunk, reason = load(native.own_script(path), "=<tenure>/" .. path)
  return chunk or error(reason, 0)
end

-- For a name that the project has no script for: our version of the engine's, or else a stand-in.
local function supplied(name)
  if native.unsafe_modules[name] then return native.unsafe_modules[name] end
  local own = native.own_module(name)
  if own then return function() return native.load_own(own)(native) end end
  return native.is_elsewhere(name) and function()
    native.stand_in_replaces(name, true)
    return entry_points.stand_in(name)
  end
end
native.supplied = supplied

function native.start_mods()
  local folder = (native.unreal_host() or "fatshark"):lower()
  return native.load_own("hosts/" .. folder .. "/main.lua")(native, engine, entry_points)
end

local function not_found(name)
  local nearest = native.nearest_script(name)
  local hint = nearest and ": did you mean '" .. nearest .. "'?" or " (names start at the project's root)"
  return "module '" .. name .. "' not found" .. hint
end

native.not_found = not_found

function loadfile(name, _, environment)
  local path = native.find_script(tostring(name))
  if path then
    local chunk, reason = compile(path)
    if not chunk then return nil, reason end
    return environment and setfenv(chunk, environment) or chunk
  end
  local chunk = supplied(tostring(name))
  if chunk then return chunk end
  return nil, not_found(tostring(name))
end
local loadfile = loadfile
engine.Script.load = loadfile

function dofile(name)
  local chunk, reason = loadfile(name)
  if not chunk then error(reason, 0) end
  return chunk()
end

-- Makes a spent probe fire again.
function entry_points.rearm()
  local file, block = native.arguments()
  rawset(probes[file], block, nil)
end
