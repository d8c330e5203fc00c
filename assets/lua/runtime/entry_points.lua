-- The functions that the runner calls, one for each step of a frame.
-- Each ends in a tail call, so that it leaves no level for `error` to blame.
local native, _, entry_points = ...
local error, globals, rawget, real_collectgarbage, type = error, _G, rawget, collectgarbage, type

local function call(callback, ...)
  if callback then
    native.enter(callback)
    return callback(...)
  end
end

native.call = call

local function call_global(name, ...)
  local callback = rawget(globals, name)
  if callback and type(callback) ~= "function" and type(callback) ~= "table" then
    error("the global " .. name .. " must be a function, but is a " .. type(callback), 0)
  end
  return call(callback, ...)
end

function entry_points.boot()
  if native.mod_game() ~= nil or native.unreal_host() then return native.start_mods() end
  local path = native.boot_script()
  if not path then return end
  if not native.find_script(path) and native.own_module(path) then return call(native.supplied(path)) end
  local chunk, reason = native.compile(path)
  return call(chunk or error(reason, 0))
end

function entry_points.init() return call_global("init") end
function entry_points.update() return call_global("update", native.dt) end
function entry_points.render() return call_global("render") end
function entry_points.shutdown() return call_global("shutdown") end
function entry_points.deliver_cast() return call(native.next_cast()) end
entry_points.flush = native.flush

-- Finalises all garbage, but dates no deaths.
function entry_points.sweep()
  native.let_go()
  real_collectgarbage()
end

function entry_points.collect()
  native.collection_begins()
  entry_points.sweep()
  native.collection_ended()
end

function collectgarbage(option, amount)
  if option ~= nil and option ~= "collect" then
    return real_collectgarbage(option, amount)
  end
  entry_points.collect()
  return 0
end
