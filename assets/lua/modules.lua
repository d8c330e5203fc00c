-- Loads code: from the project's files by resource name, and as bytecode only if the user trusts it.
-- Nothing here reads a global later, since games replace `package` and make globals strict.
local native, engine, entry_points = ...
local error, new_table, rawset, real_load, setfenv, setmetatable, tostring, type =
  error, table.new, rawset, load, setfenv, setmetatable, tostring, type

local mode = native.is_trusted() and "bt" or "t"

function load(source, name, _, environment)
  if mode == "t" and type(source) == "string" and source:byte() == 27 then return native.refuse("load bytecode") end
  local chunk, reason = real_load(source, name, mode)
  native.compiled()
  if not chunk then return nil, reason end
  return environment and setfenv(chunk, environment) or chunk
end
loadstring = load
local load = load

-- By file: the table that its probes write to, and the chunk that makes its main function.
local probes, makers = {}, {}

local function probe_table(file, size)
  return setmetatable(new_table(size, 0), {
    __newindex = function(self, stretch)
      rawset(self, stretch, true)
      native.ran(file, stretch)
    end,
  })
end

local function compile(path)
  local source, name, file = native.read_script(path)
  if not source then return nil, name end
  if not makers[file] then
    local plain, reason = load(source, name)
    if not plain then return nil, reason end
    -- A function that is at Lua's limit of upvalues has no room for a probe.
    makers[file] = load(native.probed(source), name)
    if not makers[file] then return plain end
    probes[file] = probe_table(file, native.outline(file, source))
  end
  return makers[file](probes[file])
end
native.compile = compile

-- For a name that the project has no script for: our version of the engine's, or else a stand-in.
local function supplied(name)
  if native.unsafe_modules[name] then return native.unsafe_modules[name] end
  local source = native.built_in(name)
  if source then return function() return load(source, "=tenure")(native) end end
  return native.is_elsewhere(name) and function()
    native.stand_in_replaces(name, true)
    return entry_points.stand_in(name)
  end
end
native.supplied = supplied

function native.start_mods()
  return load(native.mod_framework("main"), "=tenure")(native, engine, entry_points)
end

local function not_found(name)
  local nearest = native.nearest_script(name)
  local hint = nearest and ": did you mean '" .. nearest .. "'?" or " (names start at the project's root)"
  return "module '" .. name .. "' not found" .. hint
end

function loadfile(name)
  local path = native.find_script(tostring(name))
  if path then return compile(path) end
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

local loaded = native.modules
for name, library in pairs({
  _G = _G, bit = bit, coroutine = coroutine, debug = debug, io = io, jit = jit, math = math, os = os,
  string = string, table = table, ["table.new"] = table.new, ["table.clear"] = table.clear,
}) do
  loaded[name] = library
end
local preload = {}
package = { loaded = loaded, preload = preload, loaders = {}, path = "?.lua", cpath = "", config = "/\n;\n?\n!\n-\n" }
package.loadlib = native.loadlib

-- The name under which each file was last required, so that another spelling finds it loaded.
local required_as = {}
local loading = {}

function require(name)
  if type(name) ~= "string" then
    error("require needs a module's name, but got " .. type(name), 0)
  elseif loaded[name] then
    return loaded[name]
  end
  local chunk, path, reason = preload[name], nil, nil
  path = not chunk and native.find_script(name)
  chunk = chunk or not path and (supplied(name) or error(not_found(name), 0))
  if not chunk then
    local earlier = required_as[path]
    if earlier and loaded[earlier] then return loaded[earlier] end
    if loading[path] then
      error("module '" .. name .. "' requires itself in a loop, or failed to load before", 0)
    end
    chunk, reason = compile(path)
    if not chunk then error(reason, 0) end
    required_as[path], loading[path] = name, true
  end
  local result = chunk(name)
  if path then loading[path] = nil end
  if result ~= nil then loaded[name] = result end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name]
end

-- Makes a probe be noticed once more.
function entry_points.rearm()
  local file, stretch = native.arguments()
  rawset(probes[file], stretch, nil)
end

function entry_points.compile()
  local chunk, reason = compile((native.arguments()))
  if not chunk then error(reason, 0) end
end

function entry_points.reload()
  local path = native.arguments()
  local chunk, reason = compile(path)
  local name = required_as[path]
  loading[path] = nil
  local result = native.call(chunk or error(reason, 0), name)
  if name and result ~= nil then loaded[name] = result end
end
