-- Both games' event managers (their event_manager.lua). Each object has its own listener for each event.

---@type Native, fun(name: string): any
local native, use = ...
local entries, stand_ins, steps = use("entries"), use("/stand_ins/guessing"), use("steps")

local events = {}

---@class Listener
---@field object table
---@field method string
---@field bound any[] The arguments that come before the event's own.
---@field site Site

-- One for each event and function in the source, whatever the manager.
---@type table<string, table>
local entry_by_key = {}
-- What a mod triggers itself is not the game's to trigger.
---@type table<string, true>
local is_a_mods = {}

--- The game unregisters its own objects as they end.
---@param listener Listener
---@return boolean
local function is_registered(listener)
  local meta = getmetatable(listener.object)
  return not (meta and meta.owner and meta.owner.is_over)
end

--- The game may trigger the event at any time, with arguments that are made up.
---@param event string
---@param listener Listener
---@param all Listener[] That event's.
local function add_entry(event, listener, all)
  local body = listener.object[listener.method]
  if type(body) ~= "function" or not native.is_a_mods(native.site_of(body)) then return end
  local key, mod = event .. native.site_of(body), steps.current and steps.current.mod
  local entry = entry_by_key[key] or entries.add({
    mod = mod, kind = "callback", name = "event " .. event, body = body, leading = { listener.object },
    role = event:find("update") and "each frame" or "now and then",
  })
  entry_by_key[key], entry.mod = entry, mod
  entries.set_body(entry, body)
  function entry.is_active() return not is_a_mods[event] end
  function entry.listeners()
    local own = {}
    for _, other in ipairs(all) do
      if other.method == listener.method and is_registered(other) then own[#own + 1] = other end
    end
    return own
  end
end

---@return table methods Those of a new manager.
---@return fun() end_it
function events.new()
  ---@type table<string, Listener[]>
  local by_event, methods = {}, {}

  ---@param object any
  ---@param event any
  local function forget(object, event)
    local all = by_event[tostring(event)] or {}
    for place = #all, 1, -1 do
      if all[place].object == object then table.remove(all, place) end
    end
  end

  ---@param object any
  ---@param event any
  ---@param method any
  local function listen(_, object, event, method, ...)
    if type(object) ~= "table" or type(method) ~= "string" then return end
    local name = tostring(event)
    forget(object, name)
    by_event[name] = by_event[name] or {}
    local listener = { object = object, method = method, bound = { ... }, site = native.here() }
    table.insert(by_event[name], listener)
    add_entry(name, listener, by_event[name])
  end

  ---@param object any
  function methods:register(object, ...)
    for place = 1, select("#", ...), 2 do listen(self, object, (select(place, ...)), (select(place + 1, ...))) end
  end

  ---@param event any
  function methods.trigger(_, event, ...)
    local name = tostring(event)
    stand_ins.on_called({ key = "trigger" }, ...)
    is_a_mods[name] = true
    for _, listener in ipairs({ unpack(by_event[name] or {}) }) do
      if is_registered(listener) then
        local arguments = { listener.object, unpack(listener.bound) }
        local count = #arguments
        for place = 1, select("#", ...) do arguments[count + place] = (select(place, ...)) end
        listener.object[listener.method](unpack(arguments, 1, count + select("#", ...)))
      end
    end
  end

  if IS_DARKTIDE then
    methods.register_with_parameters = listen
    function methods.unregister(_, object, event) forget(object, event) end
  else
    function methods.unregister(_, event, object) forget(object, event) end
  end

  return methods, function()
    for _, all in pairs(by_event) do
      for place = #all, 1, -1 do all[place] = nil end
    end
  end
end

return events
