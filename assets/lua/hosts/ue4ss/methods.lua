-- What UE4SS's own classes have, by `docs/lua-api/classes`. The rest of an object's members are made up.

---@type Native, fun(name: string): any
local native, use = ...
local calls, choices, classes, habits = use("calls"), use("choices"), use("classes"), use("habits")
local members, objects, parameters = use("members"), use("objects"), use("parameters")
local guesses, lessons, usage = use("guesses"), use("/stand_ins/lessons"), use("/stand_ins/usage")
local stand_ins, threads = use("stand_ins"), use("threads")
local functions, new_name, new_string = habits.functions, UE.FName, UE.FString

local FIRST_ADDRESS, OBJECT_BYTES = 0x20000000000, 0x400

--- These read nothing of the object, and so are safe on a dead one.
local SAFE = { IsValid = true, GetAddress = true, type = true }
function habits.own_member(_, key)
  if SAFE[key] then return true, calls.exposed(functions[key]) end
  return false
end

---@param key string
---@param self any
local function spawning(key, self)
  if key == "SpawnActor" and objects.record_of(self) then threads.need_the_games("SpawnActor") end
end
habits.on_call = spawning

---@param value any
---@return string
local function word_of(value)
  local known = calls.known_of(value)
  return known and known.word or "value"
end

function functions.IsValid(self)
  local id = native.id_of(self)
  if not id then
    local known = stand_ins.known_of(self)
    return not known or known.depth < stand_ins.DEEPEST and not choices.mishap("invalid " .. known.label, 0.02)
  end
  if objects.unloaded[id] and not native.live_object(id) then native.report_reused_address(self) end
  return native.live_object(id) ~= nil
end

function functions.GetAddress(self) return FIRST_ADDRESS + OBJECT_BYTES * (native.id_of(self) or #word_of(self)) end

function functions.type(self)
  local record = objects.record_of(self)
  return native.type_of_value(self) or record and record.is_static and "UClass" or "UObject"
end

function functions.GetFName(self)
  local record = objects.record_of(self)
  local name = record and record.name or word_of(self)
  -- The object of a class that was asked for may be of any class below that.
  return new_name(guesses.text(guesses.named(name), "name of " .. word_of(self), name))
end

--- Scripts search it for a class, and use it as a key.
function functions.GetFullName(self)
  local record, word = objects.record_of(self), word_of(self)
  local is_lasting = record and record.lifespan == "forever"
  local outer = record and record.is_static and "/Script/Game." or is_lasting and "/Engine/Transient."
  local leaf = record and record.name or word
  local path = record and record.path or (outer or "/Game/Maps/Map.Map:PersistentLevel.") .. leaf
  local label = "class in the name of " .. word
  local name = guesses.text(guesses.named(word), label, record and record.is_static and "Class" or word) .. " " .. path
  lessons.note_made_up(name, label)
  return name
end

function functions.GetClass(self)
  local record = objects.record_of(self)
  return native.class_object(record and (record.is_static and "Class" or record.class) or word_of(self))
end

function functions.GetOuter(self)
  local known = calls.known_of(self)
  local level = known and known.class ~= "Level" and known.class ~= "World" and objects.instance("Level")
  return objects.by_id(known and known.owner) or level or habits.nothing("the outer")
end

function functions.GetWorld() return objects.instance("World") or habits.nothing("the world") end

function functions.IsA(self, class)
  native.check(self, class)
  local known, ancestor = calls.known_of(self), type(class) == "string" and classes.in_path(class) or word_of(class)
  local derives = known and known.class and classes.derives(known.class, ancestor)
  if derives ~= nil then return derives end
  local label = word_of(self) .. " is a " .. ancestor
  native.stand_in_used(label)
  return not choices.chance(choices.cell_for(label), label, 0.5)
end
functions.IsChildOf = functions.IsA

function functions.IsClass(self) return (objects.record_of(self) or {}).is_static or false end
functions.IsAnyClass = functions.IsClass

function functions.GetSuperStruct(self)
  local parent = native.declared_lineage(word_of(self))[2] or classes.bare(word_of(self)) ~= "Object" and "Object"
  return parent and native.class_object(parent) or habits.nothing("the parent class")
end

function functions.GetPropertyValue(self, name) return self[name] end
function functions.SetPropertyValue(self, name, value) self[name] = value end

function functions.K2_DestroyActor(self)
  local record = objects.record_of(self)
  if record and record.lifespan ~= "forever" then objects.destroy(record, native.here()) end
end

-- Arrays, maps, and the lists of a class's members

function functions.GetArrayNum(self) return #self end
functions.GetArrayMax = functions.GetArrayNum

---@param name string Of an element, if it is no parameter.
---@param is_keyed boolean Whether the callback gets an index or a key first.
---@return function
local function each(name, is_keyed)
  return function(self, visit)
    local known = calls.known_of(self)
    for place = 1, known and stand_ins.length(known) or 0 do
      local first = native.debug.getlocal(visit, 1) or ""
      local function element(receiver) return members.element(known, place, receiver) end
      local key = first:lower():find("^k") and parameters.made_up(first, function(it) return it end) or place
      local is_over
      if not is_keyed then is_over = visit(stand_ins.new(name, known, name))
      elseif native.debug.getinfo(visit, "u").nparams == 1 then is_over = visit(parameters.new(name, element))
      else is_over = visit(key, parameters.new(name, element)) end
      if is_over == true then return end
    end
  end
end
functions.ForEach, functions.ForEachProperty = each("element", true), each("Property", false)
functions.ForEachFunction = each("Function", false)

function functions.get(self) return self end

-- Strings

function functions.ToString(self)
  if native.type_of_value(self) then return tostring(self) end
  local facts = usage.of_call("ToString")
  return guesses.text(facts.receivers[1] or facts.key, word_of(self), word_of(self))
end

for name, method in pairs({
  Len = string.len,
  IsEmpty = function(text) return text == "" end,
  StartsWith = function(text, start) return text:sub(1, #start) == start end,
  EndsWith = function(text, ending) return ending == "" or text:sub(-#ending) == ending end,
  ToUpper = function(text) return new_string(text:upper()) end,
  ToLower = function(text) return new_string(text:lower()) end,
  GetComparisonIndex = function(text) return text == "None" and 0 or #text end,
}) do
  functions[name] = function(self, ...)
    if not native.type_of_value(self) then return calls.make(name, nil, self, ...) end
    return method(tostring(self), ...)
  end
end
