-- The game's functions. One checks its arguments, may keep them, and gives made-up results.

---@type Native, fun(name: string): any
local native, use = ...
local guesses, habits, names, objects = use("guesses"), use("habits"), use("names"), use("objects")
local handed, stand_ins, usage = use("handed"), use("stand_ins"), use("/stand_ins/usage")

local calls = {}

local MAKES = names.set_of("create spawn new construct import make duplicate begin")
local KEEPS = names.set_of("set add insert push attach register run play init initialize setup assign bind show open")
local DOES = names.set_of([[set remove clear play stop print log draw apply destroy attach detach enable disable update
  reset server client multicast execute broadcast notify close hide toggle send]])

--- What is known of a value's members. members.lua says.
---@type fun(value: any): Members?
function calls.known_of() end

--- Gives a member, as it was last time if it has an identity and still lives.
---@param wanted Wanted
---@param key any
---@return any
function calls.remembered(wanted, key)
  local owner = wanted.owner
  if not owner or wanted.is_new then return (guesses.value(wanted)) end
  local object, record = objects.by_id(owner.objects[key])
  local is_usable = record and (not record.is_ending or record.owner == owner.id)
  local value, is_lasting = guesses.value(wanted, is_usable and object or owner.members[key])
  if is_lasting then
    owner.objects[key] = native.id_of(value)
    owner.members[key] = not owner.objects[key] and value or nil
  end
  return value
end

--- Nothing says what a function does with an object that nothing else holds, so its name has to.
---@param key string
---@param owner Members?
---@param argument any
local function keep(key, owner, argument)
  local record = objects.record_of(argument)
  if not record or record.lifespan ~= "free" and record.lifespan ~= "loaded" or record == owner then return end
  local holder, its_record = objects.by_id(owner and owner.id)
  if not KEEPS[names.verb_of(key)] then
    return native.doubt(argument, not record.is_static and key .. " does not keep it" or nil)
  elseif holder and not its_record.is_static then
    return native.hold(holder, key .. " " .. record.name, argument)
  end
  objects.set_lifespan(argument, "loaded")
end

--- UE4SS fills an empty table with an out parameter's fields.
---@param key string
---@param argument any
local function fill_out(key, argument)
  if type(argument) == "table" and next(argument) == nil and not getmetatable(argument) then
    local filled = stand_ins.new(key .. "(out)")
    setmetatable(argument, { __index = filled, __len = function() return #filled end })
  end
end

---@param key string
---@param facts Use
---@param owner Members?
---@param types string[]
---@param place integer
---@return any ...
local function results(key, facts, owner, types, place)
  local receiver = facts.receivers[place]
  if place > 1 and not receiver then return end
  local label = (owner and owner.word .. "." or "") .. key .. "()" .. (place > 1 and place or "")
  ---@type Wanted
  local wanted = {
    described = place == 1 and facts.key or receiver, receiver = receiver, label = label, owner = owner, as = "result",
    type = #types >= #facts.receivers and #types > 0 and (#types == 1 or receiver) and types[place] or nil,
    is_new = MAKES[names.verb_of(key)] ~= nil,
  }
  return calls.remembered(wanted, label), results(key, facts, owner, types, place + 1)
end

---@param key string
---@param class string|Members|nil The one whose static function it may be, or a library.
---@return any ...
function calls.make(key, class, ...)
  native.check(...)
  local owner = calls.known_of((...))
  if type(class) == "table" then owner, class = class, nil end
  ---@cast class string?
  local is_taken = habits.on_call and habits.on_call(key, ...)
  for place = 1, select("#", ...) do
    local argument = select(place, ...)
    keep(key, owner, argument)
    if not (habits.has_struct_results or owner and owner.is_a_librarys) then fill_out(key, argument) end
    if not is_taken then handed.take(key, owner, argument) end
  end
  local facts = usage.of_call(key)
  local declared = class and native.declared_member(class, key)
  local types = declared and declared.results or {}
  if not types[1] and DOES[names.verb_of(key)] and not facts.receivers[1] and not facts.key.shape then
    native.stand_in_used("earlier values")
    return true
  end
  local static = class and not (owner and owner.class == class) and objects.record_of(native.class_object(class))
  return results(key, facts, static or owner, types, 1)
end

---@type table<any, function>
local functions = {}

--- The same one each time, and one that leaves its caller's line on the stack.
---@param body function
---@return function
function calls.exposed(body)
  functions[body] = functions[body] or native.in_c_function(body)
  return functions[body]
end

---@param key string
---@param class string?
---@return function
function calls.function_for(key, class)
  local name = (class or "") .. ":" .. key
  functions[name] = functions[name] or native.in_c_function(function(...) return calls.make(key, class, ...) end)
  return functions[name]
end

return calls
