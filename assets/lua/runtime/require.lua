-- `require` and the `package` table. Nothing here reads a global later, since games replace those.

---@type Native
local native = ...
local error, type = error, type
local compile, supplied, not_found = native.compile, native.supplied, native.not_found

local loaded = native.modules
for name, library in pairs({
  _G = _G, bit = bit, coroutine = coroutine, debug = debug, io = io, jit = jit, math = math, os = os,
  string = string, table = table, utf8 = utf8, ["table.new"] = table.new, ["table.clear"] = table.clear,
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

function native.module_of(path)
  loading[path] = nil
  return required_as[path]
end
