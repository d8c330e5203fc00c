-- The engine's timers, and its latent calls, which UnLua makes by suspending a coroutine.

---@type Native, fun(name: string): any
local native, use = ...
local calls, clock, delegates, entries = use("calls"), use("clock"), use("delegates"), use("entries")
local functions, objects, play, structs = use("habits").functions, use("objects"), use("play"), use("structs")
local instances = use("instances")
local resume, running, status, yield = coroutine.resume, coroutine.running, coroutine.status, coroutine.yield

--- An object has one timer for each function, and a second replaces the first.
---@param object any
---@param body any
local function clear(object, body)
  entries.retire_all(native.id_of(object) or false, function(entry) return entry.timer and entry.body == body end)
end

---@param object userdata
---@param body function
---@return string
local function name_of(object, body)
  for name, member in next, (instances.module_of(object) or {}).table or {} do
    if member == body then return tostring(name) end
  end
  return "function"
end

---@param object userdata?
---@param body function?
---@param seconds any
---@param repeats any
---@return userdata handle
local function set(object, body, seconds, repeats)
  native.check(object)
  local handle = structs.new("FTimerHandle")
  if not object or type(body) ~= "function" then return handle end
  clear(object, body)
  local entry = entries.add(delegates.entry(object, name_of(object, body) .. " (timer)", body))
  entry.timer = clock.after(seconds, repeats, function(timer)
    if not entry.is_retired and entry.is_active() then entries.call(entry) else timer.is_over = true end
    if timer.is_over then entries.retire(entry) end
  end)
  calls.known_of(handle).entry = entry
  return handle
end

function functions.K2_SetTimerDelegate(delegate, seconds, repeats)
  local object, body = delegates.among(delegate)
  return set(object, body, seconds, repeats)
end

function functions.K2_SetTimer(object, name, seconds, repeats)
  return set(object, object and object[name], seconds, repeats)
end

function functions.K2_ClearTimerDelegate(delegate) clear(delegates.among(delegate)) end
function functions.K2_ClearTimer(object, name) clear(object, object and object[name]) end

---@param handle any
---@return Entry
local function entry_of(handle) return (calls.known_of(handle) or {}).entry or { is_retired = true } end

function functions.K2_ClearTimerHandle(context, handle)
  native.check(context)
  entries.retire(entry_of(handle))
end
functions.K2_ClearAndInvalidateTimerHandle = functions.K2_ClearTimerHandle

function functions.K2_IsTimerActiveHandle(_, handle) return not entry_of(handle).is_retired end
function functions.K2_IsValidTimerHandle(handle) return not entry_of(handle).is_retired end

--- The engine answers UnLua's manager, which outlives the object that asked (`FunctionDesc.cpp`, `LuaEnv.cpp`). So the
--- coroutine goes on even if that has been destroyed.
---@param name string
---@param context any
---@param seconds any
local function wait(name, context, seconds)
  native.check(context)
  local thread, is_main = running()
  if is_main or not entries.running then return end
  native.doubt(context, "it can end while a coroutine waits")
  local entry = {
    mod = entries.running.mod, kind = "callback", name = "the coroutine after " .. name, doubt = entries.running.doubt,
    asked_at = native.here(), asked_in = native.frame(),
  }
  function entry.body()
    local ok, reason = true, nil
    if status(thread) == "suspended" then ok, reason = resume(thread) end
    if not ok then error(reason, 0) end
  end
  entries.add(entry)
  native.roots[entry.root] = thread
  play.after(name .. " in " .. entry.mod.name, seconds, function()
    entries.call(entry)
    entries.retire(entry)
  end)
  yield()
end

for _, name in ipairs({ "Delay", "RetriggerableDelay" }) do
  functions[name] = function(context, seconds) wait(name, context, seconds) end
end
function functions.DelayUntilNextTick(context) wait("DelayUntilNextTick", context, native.dt) end

for _, name in ipairs({ "LoadStreamLevel", "UnloadStreamLevel", "MoveComponentTo" }) do
  functions[name] = function(context) wait(name, objects.record_of(context) and context, 1) end
end
