-- `require`, `module` and the `package` table. Nothing here reads a global later, since games replace those.

---@type Native
local native = ...
local error, getmetatable, rawget, select, setmetatable, tostring, type =
  error, getmetatable, rawget, select, setmetatable, tostring, type
local find, gmatch, gsub, match = string.find, string.gmatch, string.gsub, string.match
local globals, getinfo, loaded, preload = _G, native.debug.getinfo, native.modules, {}

local package = { loaded = loaded, preload = preload, path = "?.lua", cpath = "", config = "/\n;\n?\n!\n-\n" }
package.loadlib, _G.package = native.loadlib, package

for name, library in pairs({
  _G = _G, bit = bit, coroutine = coroutine, debug = debug, io = io, jit = jit, math = math, os = os, package = package,
  string = string, table = table, utf8 = rawget(_G, "utf8"),
  ["table.new"] = rawget(table, "new"), ["table.clear"] = rawget(table, "clear"),
}) do
  loaded[name] = library
end

--- It finds the project's Lua files alone.
---@param name string
---@param templates string
---@param separator string?
---@param replacement string?
---@return string? path
---@return string? tried
function package.searchpath(name, templates, separator, replacement)
  local file, tried = name, ""
  if separator ~= "" then file = gsub(name, gsub(separator or ".", "%p", "%%%0"), replacement or "/") end
  for template in gmatch(templates, "[^;]+") do
    local wanted = gsub(template, "%?", function() return file end)
    local path = find(wanted, "%.[Ll][Uu][Aa]$") and native.find_script(wanted)
    if path then return path end
    tried = tried .. "\n\tno file '" .. wanted .. "'"
  end
  return nil, tried
end
local searchpath = package.searchpath

--- The name under which each file was last required, so that another spelling finds it loaded.
---@type table<string, string>
local required_as = {}
---@type table<string, true>
local loading = {}
---@type table<function, string>
local path_of = setmetatable({}, { __mode = "k" })

--- The engine's way with a name takes the place of the template `?.lua`, and holds even if the path lacks that.
---@param name string
---@return string?
local function find_module(name)
  for template in gmatch(tostring(package.path), "[^;]+") do
    local path = template == "?.lua" and native.find_script(name) or searchpath(name, template)
    if path then return path end
  end
  return native.find_script(name)
end

---@param name string
---@return function?
local function from_a_file(name)
  local path = find_module(name)
  if not path then return nil end
  local earlier = loaded[required_as[path] or false]
  if earlier then return function() return earlier end end
  if loading[path] then error("module '" .. name .. "' requires itself in a loop, or failed to load before", 0) end
  local chunk, reason = native.compile(path)
  path_of[chunk or error(reason, 0)] = path
  return chunk
end

-- As many as Lua has, since scripts insert theirs by number.
local LOADERS = native.is_54 and "searchers" or "loaders"
package[LOADERS] = {
  function(name) return preload[name] or package.preload[name] end, from_a_file, function() end, function() end,
}
package.searchers, package.loaders = package[LOADERS], package[LOADERS]

--- A stand-in comes last, after the loaders that scripts have added.
---@param name string
---@return function
local function loader_of(name)
  local loaders, told = package[LOADERS], ""
  for place = 1, type(loaders) == "table" and #loaders or error("'package." .. LOADERS .. "' must be a table", 0) do
    local found = loaders[place](name)
    if type(found) == "function" then return found end
    told = type(found) == "string" and told .. found or told
  end
  return native.supplied(name) or error(native.not_found(name) .. told, 0)
end

---@param name string
---@return any
function _G.require(name)
  if type(name) ~= "string" then
    error("require needs a module's name, but got " .. type(name), 0)
  elseif loaded[name] then
    return loaded[name]
  end
  local chunk = loader_of(name)
  local path = path_of[chunk]
  if path then required_as[path], loading[path] = name, true end
  local result = chunk(name)
  if path then loading[path] = nil end
  if result ~= nil then loaded[name] = result end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name]
end

---@param path string
---@return string?
function native.module_of(path)
  loading[path] = nil
  return required_as[path]
end

if native.is_54 then return end

---@param name string
---@return table
local function global_table(name)
  local outer = globals
  for part in gmatch(name, "[^.]+") do
    if rawget(outer, part) == nil then outer[part] = {} end
    outer = rawget(outer, part)
    if type(outer) ~= "table" then error("name conflict for module '" .. name .. "'", 0) end
  end
  return outer
end

---@param name string
---@param ... fun(module: table)
function _G.module(name, ...)
  local module = type(loaded[name]) == "table" and loaded[name] or global_table(name)
  loaded[name] = module
  if module._NAME == nil then module._M, module._NAME, module._PACKAGE = module, name, match(name, "^.*%.") or "" end
  native.setfenv(getinfo(2, "f").func, module)
  for place = 1, select("#", ...) do select(place, ...)(module) end
end

---@param module table
function package.seeall(module)
  local metatable = getmetatable(module) or {}
  metatable.__index = globals
  setmetatable(module, metatable)
end
