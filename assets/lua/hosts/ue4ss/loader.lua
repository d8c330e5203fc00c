-- Starts, stops and restarts mods. Each has globals and modules of its own, as it has a Lua state in UE4SS.

---@type Native, fun(name: string): any
local native, use = ...
local calls, clock, entries, habits = use("calls"), use("clock"), use("entries"), use("habits")
local absent, paths, stand_ins, threads = use("absent"), use("paths"), use("stand_ins"), use("threads")
local globals = habits.globals

---@class Ue4ssMod
---@field name string
---@field path string Of its main.lua.
---@field folder? string
---@field environment table

local loader = {}

local WITH_ABSENT_GLOBALS = { __index = function(_, name) return absent.global(name) end }

---@type Ue4ssMod[]
local mods = native.hosted()
---@type table<string, any>
local base, libraries, shared_variables = {}, {}, {}

---@return Ue4ssMod
function loader.current() return entries.running and entries.running.mod --[[@as Ue4ssMod]] or mods[1] end

--- The places of `setup_lua_require_paths` in `LuaMod.cpp`, and then those that the mod has added.
---@param mod Ue4ssMod
---@param name string
---@return string?
local function find_module(mod, name)
  local file, scripts = name:gsub("%.", "/"), mod.path:match("^.*/") or ""
  local shared = ((mod.folder or ""):match("^(.*/).+/$") or "") .. "shared/"
  local found = native.find_script(scripts .. file)
  for _, start in ipairs({ shared .. file, shared .. file .. "/" .. file, file, file .. "/" .. file }) do
    found = found or native.find_script(start)
  end
  for template in tostring(mod.environment.package.path):gmatch("[^;]+") do
    found = found or native.find_script(paths.in_project((template:gsub("%?", function() return file end))))
  end
  return found
end

---@param mod Ue4ssMod
---@param path string
---@return function
local function compile(mod, path)
  local chunk, reason = native.compile(path)
  return native.setfenv(chunk or error(reason, 0), mod.environment)
end

---@param mod Ue4ssMod
---@param loaded table<string, any>
---@return function
local function require_for(mod, loaded)
  return function(name)
    native.expect(type(name) == "string", name, "the module's name", "string")
    if loaded[name] then return loaded[name] end
    local preloaded, path = mod.environment.package.preload[name], find_module(mod, name)
    local result
    if preloaded or path then
      result = (preloaded or compile(mod, path --[[@as string]]))(name, path)
    elseif name == "UEHelpers" then
      result = {}
      for key, helper in pairs(use("helpers")) do result[key] = calls.exposed(helper) end
    else
      native.stand_in_replaces(name, true)
      result = stand_ins.for_library(name)
      setmetatable(mod.environment, getmetatable(mod.environment) or WITH_ABSENT_GLOBALS)
    end
    if result ~= nil then loaded[name] = result elseif loaded[name] == nil then loaded[name] = true end
    return loaded[name]
  end
end

--- A mod that is alone has the real globals, where the Console finds them.
---@param mod Ue4ssMod
local function give_environment(mod)
  local environment, loaded = mods[2] and {} or setmetatable(_G, nil), mods[2] and {} or native.modules
  for _, emptied in ipairs({ environment, loaded }) do
    for name in next, emptied do emptied[name] = nil end
  end
  for name, value in pairs(base) do environment[name] = value end
  for name, library in pairs(libraries) do loaded[name] = library end
  mod.environment, environment._G, loaded._G = environment, environment, environment
  environment.package = { loaded = loaded, preload = {}, path = "", cpath = "", config = "\\\n;\n?\n!\n-\n" }
  environment.package.loadlib, environment.require = native.loadlib, require_for(mod, loaded)
  function environment.load(source, name, mode, own) return load(source, name, mode, own or environment) end
  function environment.loadfile(name, _, own)
    local path = native.find_script(paths.in_project(tostring(name)))
    if not path then return nil, "cannot open " .. tostring(name) end
    return native.setfenv(compile(mod, path), own or environment)
  end
  function environment.dofile(name)
    local chunk, reason = environment.loadfile(name)
    return (chunk or error(reason, 0))()
  end
  if mods[2] then native.roots[mod.name] = environment end
end

---@param mod Ue4ssMod
local function start(mod)
  entries.retire_all(mod)
  give_environment(mod)
  local chunk, reason = native.compile(mod.path)
  local body = chunk and native.setfenv(chunk, mod.environment) or function() error(reason, 0) end
  entries.call(entries.describe({ mod = mod, kind = "load", name = mod.name, body = body, thread = threads.MAIN }))
  clock.run_immediate()
end

function loader.restart()
  for _, mod in ipairs(mods) do start(mod) end
end

for name, change in pairs({ Restart = start, Uninstall = entries.retire_all }) do
  globals[name .. "Mod"] = function(wanted)
    for _, mod in ipairs(mods) do
      if mod.name == wanted then clock.after(native.dt, false, function() change(mod) end) end
    end
  end
  globals[name .. "CurrentMod"] = function() globals[name .. "Mod"](loader.current().name) end
end

globals.ModRef = {
  SetSharedVariable = function(_, name, value) shared_variables[name] = value end,
  GetSharedVariable = function(_, name) return shared_variables[name] end,
  type = function() return "ModRef" end,
}

-- It adds no line break, so mods add their own.
function globals.print(...)
  local texts = { ... }
  for place = 1, select("#", ...) do texts[place] = tostring(texts[place]) end
  print((table.concat(texts, "\t"):gsub("\n$", "")))
end

function globals.type(value)
  return (native.stand_in_name(value) or habits.is_null(value)) and "userdata" or type(value)
end

function loader.start()
  paths.install(mods, loader.current)
  for name, value in pairs(_G) do base[name] = value end
  for name, value in pairs(globals) do base[name] = type(value) == "function" and calls.exposed(value) or value end
  for name, library in pairs(native.modules) do libraries[name] = library end
  base.UE, base.UnLua = nil, nil
  loader.restart()
end

return loader
