-- Gives objects, values and stand-ins their members: the scripts' own, the model's, the host's, and then made-up ones.

---@type Native, fun(name: string): any
local native, use = ...
local calls, guesses, habits, names = use("calls"), use("guesses"), use("habits"), use("names")
local objects, stand_ins, structs, usage = use("objects"), use("stand_ins"), use("structs"), use("/stand_ins/usage")
local handed = use("handed")

local members = {}

local object_meta = native.debug.getmetatable(native.class_object("UObject"))
local value_meta = native.debug.getmetatable(structs.new("FVector"))
local real = {
  object = { index = object_meta.__index, assign = object_meta.__newindex },
  value = { index = value_meta.__index, assign = value_meta.__newindex, length = value_meta.__len },
}
local VERBS = names.set_of("get find make create spawn break conv")
-- A script has set the member to nil.
local NIL = {}

---@type table<userdata, Members>
local of_values = setmetatable({}, { __mode = "k" })

---@param value any
---@return Members?
function calls.known_of(value)
  local name = native.type_of_value(value)
  if not name then return objects.record_of(value) or stand_ins.known_of(value) end
  of_values[value] = of_values[value] or { class = name, word = name, members = {}, objects = {}, depth = 1 }
  return of_values[value]
end

--- A stand-in is any list too.
---@param known Members
---@param key any
---@param variable Described?
---@return any
function members.element(known, key, variable)
  if type(key) == "number" and key > stand_ins.length(known) and known.members[key] == nil then return nil end
  local name = known.word:match("[^.]*$"):gsub("%(%)", ""):gsub("s$", ""):gsub("List$", ""):gsub("Array$", "")
  local described, element = guesses.named(name), rawget(known, "element")
  ---@type Wanted
  local wanted = {
    described = described, receiver = variable or usage.loop_variables()[2], label = known.word .. "[]", owner = known,
    as = "property", type = element, must_be_there = true,
  }
  return calls.remembered(wanted, key)
end

---@param known Members
---@param key any
---@return any
local function written(known, key)
  local value = known.written[key]
  if value == NIL then return habits.nothing(tostring(key)) end
  if not known.objects[key] then return value end
  -- A collection clears a property whose object has gone.
  local object = objects.by_id(known.objects[key])
  if not object then native.withhold(tostring(key)) end
  return object or habits.nothing(tostring(key))
end

---@param known Members
---@param key any
---@return any
local function read(known, key)
  if key == nil then return nil end
  if known.written and known.written[key] ~= nil then return written(known, key) end
  if type(key) ~= "string" then return members.element(known, key) end
  local declared = known.class and native.declared_member(known.class, key)
  local is_the_hosts = habits.functions[key] and not (known.is_a_librarys or declared and declared.type)
  if is_the_hosts then return calls.exposed(habits.functions[key]) end
  local facts = usage.of_field(key)
  local is_named_so = key:find("^K2_") or VERBS[names.verb_of(key)] and not facts.key.shape
  if declared and declared.results or not declared and (facts.is_called or is_named_so or native.mods_call(key)) then
    if not known.is_a_librarys then return calls.function_for(key, known.class) end
    return native.in_c_function(function(...) return calls.make(key, known, ...) end)
  end
  ---@type Wanted
  local wanted = {
    described = facts.key, receiver = facts.receivers[1], label = known.word .. "." .. key, owner = known,
    as = "property", type = declared and declared.type, must_be_there = facts.must_be_there,
  }
  return calls.remembered(wanted, key)
end

--- A property holds an object, and has its own copy of a struct.
---@param known Members
---@param key any
---@param value any
local function write(known, key, value)
  native.check(value)
  local owner, of = objects.by_id(known.id), native.type_of_value(value)
  if owner then native.hold(owner, known.word .. "." .. tostring(key), native.id_of(value) and value or nil) end
  if of and owner then
    local copy = native.new_value(value, owner, tostring(key))
    copy:CopyFrom(value)
    of_values[copy], value = of_values[value], copy
  end
  handed.take(tostring(key), known, value)
  known.written = known.written or {}
  known.objects[key], known.members[key] = native.id_of(value), not native.id_of(value) and value or nil
  known.written[key] = value == nil and NIL or known.objects[key] or value
end

function object_meta.__index(object, key)
  if habits.own_member then
    local is_own, value = habits.own_member(object, key)
    if is_own then return value end
  end
  if native.has_member(object, key) then return real.object.index(object, key) end
  return read(objects.record_of(object), key)
end

function object_meta.__newindex(object, key, value)
  if habits.keeps_in_lua and habits.keeps_in_lua(object, key, value) then return end
  if native.has_member(object, key) then return real.object.assign(object, key, value) end
  write(objects.record_of(object), key, value)
end

function value_meta.__index(value, key)
  if native.has_member(value, key) then return real.value.index(value, key) end
  local known = calls.known_of(value) --[[@as Members]]
  if known.index then return known.index(key) end
  return read(known, key)
end

function value_meta.__newindex(value, key, assigned)
  if native.has_member(value, key) then return real.value.assign(value, key, assigned) end
  write(calls.known_of(value) --[[@as Members]], key, assigned)
end

for event, apply in pairs({
  __add = function(a, b) return a + b end, __sub = function(a, b) return a - b end,
  __mul = function(a, b) return a * b end, __div = function(a, b) return b ~= 0 and a / b or 0 end,
  __unm = function(a) return -a end,
}) do
  value_meta[event] = calls.exposed(structs.operator(apply))
end

local metamethods = stand_ins.metamethods
function metamethods.__index(stand_in, key) return read(getmetatable(stand_in), key) end
function metamethods.__newindex(stand_in, key, value) write(getmetatable(stand_in), key, value) end
function metamethods.__len(list) return stand_ins.length(calls.known_of(list)) end

--- It may be a map, if the loop gives its key a name that says so.
function metamethods.__pairs(list)
  local known = calls.known_of(list) --[[@as Members]]
  local variables, place = usage.loop_variables(), 0
  local is_keyed = variables[1] and names.kind_of(variables[1].name) == "text"
  return function()
    place = place + 1
    local value = members.element(known, place, variables[2])
    if value == nil then return nil end
    return is_keyed and guesses.text(variables[1], known.word .. " key", "key" .. place) or place, value
  end
end

--- As the iterator of a `for`, it goes round once.
---@param known Members
---@param control any
---@return any ...
local function iterate(known, control)
  local values = {}
  for place, variable in ipairs(control == nil and usage.loop_variables() or {}) do
    local wanted = { described = variable, label = known.word .. place, as = "result", must_be_there = true }
    values[place] = guesses.value(wanted)
  end
  return native.unpack(values)
end

function metamethods.__call(callee, ...)
  native.check(callee)
  local known = calls.known_of(callee) --[[@as StandIn]]
  if select("#", ...) == 2 and ... == nil and usage.loop_variables()[1] then return iterate(known, select(2, ...)) end
  return calls.make(known.key or known.word, known.is_a_librarys and known or nil, ...)
end

-- What was taken for an object or a struct may have been something else.
local plain = getmetatable(stand_ins.new("any"))
for _, event in ipairs({ "__len", "__lt", "__le", "__call", "__pairs" }) do object_meta[event] = plain[event] end
for _, event in ipairs({ "__add", "__sub", "__mul", "__div", "__mod", "__unm", "__idiv" }) do
  object_meta[event] = function(a, b)
    native.check(a, b)
    native.stand_in_used("object, which may be a number,")
    return not native.id_of(a) and a or not native.id_of(b) and b or 1
  end
end
function object_meta.__concat(a, b) return tostring(a) .. tostring(b) end
value_meta.__concat, value_meta.__lt, value_meta.__le = object_meta.__concat, plain.__lt, plain.__le

return members
