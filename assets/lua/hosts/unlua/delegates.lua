-- Functions that scripts hand to the game, which then calls them now and then.

---@type Native, fun(name: string): any
local native, use = ...
local calls, entries, habits, instances = use("calls"), use("entries"), use("habits"), use("instances")
local names, objects = use("names"), use("objects")

local delegates = {}

local UNBINDS = names.set_of("remove unbind clear unregister")

--- UnLua takes a delegate as an object and a function, side by side or in a table.
---@return userdata? object
---@return function? body
function delegates.among(...)
  local arguments = { ... }
  for place = 1, select("#", ...) do
    local object, body = arguments[place], arguments[place + 1]
    if type(object) == "table" and not native.stand_in_name(object) then object, body = object[1], object[2] end
    if native.id_of(object) and type(body) == "function" then return object, body end
  end
end

--- It does not keep its object, and is not called once that has gone.
---@param object userdata
---@param name string
---@param body function
---@return Entry
function delegates.entry(object, name, body)
  local record = objects.record_of(object)
  local asker = entries.running and entries.running.mod.name or ""
  local module = instances.module_of(object) or { name = asker, class = record.class }
  local entry = instances.entry(record.id, module, name, body)
  entry.asked_at, entry.asked_in = native.here(), native.frame()
  return entry
end

--- A function such as `GetAllActorsOfClass` fills an empty array of objects.
local function fill_arrays(...)
  local class = "Actor"
  for _, argument in pairs({ ... }) do
    local record, of = objects.record_of(argument), native.type_of_value(argument)
    class = record and record.is_static and record.class or class
    if of and (of:find("^TArray<[AU]%u") or of:find("_C>$")) and #argument == 0 then
      argument:Add(objects.instance(class))
    end
  end
end

function habits.on_call(key, source, ...)
  if names.verb_of(key) == "get" or key:find("Overlap") then fill_arrays(source, ...) end
  local known, verb = calls.known_of(source), names.verb_of(key)
  local object, body = delegates.among(...)
  local function is_the_same(entry)
    return verb == "bind" or not body or entry.body == body and entry.owner == native.id_of(object)
  end
  if not known or not (object or UNBINDS[verb]) then return end
  entries.retire_all(known, is_the_same)
  if not object or not body or UNBINDS[verb] then return true end
  local entry = delegates.entry(object, (verb == "add" or verb == "bind") and known.word or key, body)
  local is_alive = entry.is_active --[[@as function]]
  entry.when, entry.source = "now and then", known
  function entry.is_active() return is_alive() and (not known.id or objects.is_valid((objects.by_id(known.id)))) end
  entries.add(entry)
  return true
end

return delegates
