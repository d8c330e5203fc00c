-- The game's stand-ins. Beyond what any stand-in does, they have fields and results that suit
-- their names, and know nothing of dead units.
local native, use = ...
local usage, plain, name_of = use("/stand_ins/usage"), native.plain_stand_in, native.stand_in_name

local choices, varying = use("choices"), use("/stand_ins/varying")

local stand_ins = { name_of = name_of }

-- Called with a value and its key as a script stores it in a stand-in, and with a stand-in's metatable and the
-- arguments as a script calls it.
function stand_ins.on_stored() end
function stand_ins.on_called() end

local LONGEST_NAME = 120
local VERBS = {}
for verb in ("get set add remove create destroy update apply calculate find make spawn play draw on"):gmatch("%S+") do
  VERBS[verb] = true
end

local guesses
local function guess(described, label, character)
  guesses = guesses or use("guesses")
  return guesses.value(described, label, character)
end

-- A parameter and the field that keeps it are one choice.
local words = setmetatable({}, { __index = function(known, key)
  known[key] = key:match("^_*([%w_]*)$") or false
  return known[key]
end })

local function label_of(meta, word) return meta.word and meta.word .. "." .. word or word end

local function as_function(stand_in) return function(...) return stand_in(...) end end

-- Gives the value, or else nil and what is to take its place: nothing, a "table" or a "function".
-- What takes the value may be better named than where it comes from.
local function guess_first(facts, label, character)
  local described, value, of = facts.receivers[1] or facts.key, nil, nil
  if facts.receivers[1] then value, of = guess(described, label, character) end
  if value == nil and not of then value, of = guess(facts.key, label, character) end
  if not facts.must_be_there and varying.is_missing(described, label, value == nil) then
    native.withhold(facts.key.name)
    return nil, nil
  end
  return value, of or "table"
end

local function new_child(meta, suffix, key)
  local child = stand_ins.new(#meta.__stand_in < LONGEST_NAME and meta.__stand_in .. suffix or meta.__stand_in)
  local own = getmetatable(child)
  own.key, own.life, own.chain, own.is_constant = key, meta.life, meta.chain, key and meta.is_constant
  own.depth = (meta.depth or 0) + (suffix == "[]" and 1 or 0)
  own.word = key and words[key] or meta.word
  own.label = not own.is_constant and (key and label_of(meta, own.word) or meta.label or meta.word) or nil
  return child
end

-- Lists within lists get shorter, so that a walk over a tree of them ends.
local LONGEST_BY_DEPTH = { [0] = 3, 2, 1, 1 }
local function length_of(meta, label) return math.min(varying.length(meta.label or label), LONGEST_BY_DEPTH[meta.depth or 0] or 0) end

-- LuaJIT asks no metamethod for a table's length, so a list has to hold its elements for `#` to count them.
local function filled(list, described)
  local meta = getmetatable(list)
  if described.shape == "list" and (next(list) == nil or meta.elements and not meta.is_written) then
    local length = length_of(meta, described.name)
    meta.elements = meta.elements or {}
    for place = 1, math.max(length, #meta.elements) do
      meta.elements[place] = meta.elements[place] or new_child(meta, "[]")
      rawset(list, place, place <= length and meta.elements[place] or nil)
    end
  end
  return list
end

-- The same one each time, and never a guess.
function stand_ins.field(self, key)
  local meta = getmetatable(self)
  local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
  meta.children[key] = meta.children[key] or new_child(meta, is_name and "." .. key or "[]", is_name and key)
  return meta.children[key]
end

local function inherited(class, key)
  while class do
    local value = rawget(class, key)
    if value ~= nil then return value end
    class = rawget(class, "super")
  end
end

local is_a_verb = setmetatable({}, { __index = function(known, key)
  known[key] = VERBS[key:match("^_*(%l+)_")] or false
  return known[key]
end })

-- What is looked up by a variable.
local ELEMENT = { name = "[]", words = {}, numbers = {}, given_to = {}, is_guarded = true }

local function element(self, meta, key)
  local label = (meta.word or "") .. "[]"
  if not meta.is_namespace and varying.is_missing(ELEMENT, label, false) then return nil end
  local value = guess(ELEMENT, label)
  if value ~= nil then return value end
  value = type(key) == "userdata" and new_child(meta, "[]") or stand_ins.field(self, key)
  getmetatable(value).label = label
  -- Nothing says what is done with it, and it may be counted.
  return choices.is_tour and value or filled(value, { shape = "list", name = label })
end

local function index(self, key)
  local meta = getmetatable(self)
  local member = inherited(meta.class, key)
  if member ~= nil or key == "__deleted" then return member end
  if meta.absent and meta.absent[key] then return meta.on_absent and meta.on_absent(key) end
  native.work = native.work + 1
  native.stand_in_used(meta.__stand_in)
  if key == nil or key ~= key then return new_child(meta, "[]") end
  if type(key) == "userdata" and native.is_dead(key) then return nil end
  if type(key) ~= "string" or not words[key] then return element(self, meta, key) end
  local facts, label = usage.of_field(key), label_of(meta, words[key])
  if not facts.is_spelled then return element(self, meta, key) end
  if meta.is_namespace or facts.is_called or is_a_verb[key] then
    local is_asked_for = facts.key.is_guarded or facts.receivers[1] and facts.receivers[1].is_guarded
    if is_asked_for and not facts.must_be_there and varying.is_missing(ELEMENT, label, false) then
      return (native.withhold(key))
    end
    local field = stand_ins.field(self, key)
    getmetatable(field).label = label
    return varying.kind_of(ELEMENT, label, false) == "function" and as_function(field) or field
  end
  if meta.is_self and not facts.must_be_there and usage.is_own_field(key) then
    -- The game may set it too.
    if not (choices.variant and choices.mishap("set " .. label, 0.1)) then return nil end
  end
  if facts.key.shape == "box" then
    native.note_made_up_box()
    meta.children[key] = meta.children[key] or guess(facts.key, label)
    return meta.children[key]
  end
  local value, of = guess_first(facts, label, meta.character)
  if value ~= nil or not of then return value end
  value = stand_ins.field(self, key)
  return of == "function" and as_function(value) or filled(value, facts.receivers[1] or facts.key)
end

local function results(meta, label, first, receivers, place)
  if place > 1 and not receivers[place] then return end
  local value = first
  if place > 1 then value = guess(receivers[place], label .. place) end
  if value == nil then
    value = new_child(meta, "()")
    getmetatable(value).label = label .. place
  end
  return value, results(meta, label, nil, receivers, place + 1)
end

-- `input:get("jump")` and `input:get("crouch")` are two choices.
local function label_of_call(meta, first, second)
  local subject = name_of(first) and getmetatable(first).is_constant ~= true and second or first
  local word = type(subject) == "string" and subject or name_of(subject) and getmetatable(subject).is_constant and getmetatable(subject).word
  return (meta.word or meta.key or "call") .. "(" .. (word or "") .. ")"
end

local function call(self, ...)
  local meta = getmetatable(self)
  native.work = native.work + 1
  native.stand_in_used(meta.__stand_in)
  native.check_temps(...)
  if native.is_dead(...) or meta.life and meta.life.is_over then return nil end
  stand_ins.on_called(meta, ...)
  local facts = usage.of_call(meta.key or meta.__stand_in:match("([%w_]+)%W*$") or "call")
  if meta.is_result and facts.is_iterator then return nil end
  local label = label_of_call(meta, ...)
  local value, of = guess_first(facts, label, meta.character)
  if value == nil and not of then return nil end
  if value == nil then
    -- A getter gives the same one each time, so that what a script stores in it stays.
    local is_getter = select("#", ...) == 0 or select("#", ...) == 1 and name_of((...))
    value = is_getter and meta.result or new_child(meta, "()")
    local own = getmetatable(value)
    meta.result, own.is_result, own.label = is_getter and value or meta.result, true, label
    filled(value, facts.receivers[1] or facts.key)
    -- The promises that follow from one call are cancelled together.
    own.chain = own.chain or {}
  end
  return results(meta, label, value, facts.receivers, 1)
end

local function store(self, key, value)
  rawset(self, key, value)
  getmetatable(self).is_written = true
  stand_ins.on_stored(value, key)
end

-- Its `traits` may be:
--   class         a table in which to look first, and then in its `super`
--   absent        the fields that are nil unless they are set
--   on_absent     called with such a field as a script reads it
--   is_namespace  its fields are never guessed
--   is_self       the fields that mods set on it start as nil
--   life          a table; once that `is_over`, calls give nil
--   character     the one whose units its fields and results are
--   key           the name by which scripts call it
--   label, word   the choice that it is, and what the labels of its fields start with
--   is_constant   it is a module's or a global's, and may be what another value is compared with
function stand_ins.new(name, traits)
  local stand_in = plain(name)
  local meta = getmetatable(stand_in)
  meta.__index, meta.__newindex, meta.__call = index, store, call
  for trait, value in pairs(traits or {}) do meta[trait] = value end
  return stand_in
end

-- A loop over a stand-in that holds nothing of a script's goes round, so that its body is checked.
local function with_elements(iterate, is_a_list)
  return function(list)
    local meta = name_of(list) and getmetatable(list)
    meta = meta and (next(list) == nil or meta.elements and not meta.is_written and #list <= #meta.elements) and meta
    local variables = meta and #meta.__stand_in < LONGEST_NAME and usage.loop_variables()
    if not variables or not variables[1] then return iterate(list) end
    native.stand_in_used(meta.__stand_in)
    local label, place = meta.word or "list", 0
    local length = length_of(meta, label)
    return function()
      place = place + 1
      if place > length then return nil end
      local suffix = place > 1 and place or ""
      local key = not is_a_list and variables[1].name ~= "_" and (guess(variables[1], label .. " key" .. suffix) or variables[1].name .. suffix)
      local value = variables[2] and guess(variables[2], label .. "[]" .. suffix)
      if value == nil then
        value = new_child(meta, "[]")
        getmetatable(value).label = label .. "[]" .. suffix
      end
      return key or place, value
    end
  end
end
_G.pairs, _G.ipairs = with_elements(use("/stand_ins/ordered")), with_elements(ipairs, true)

-- The game's tables hold their fields themselves. Outside varied calls a script is likelier asking for its own mark.
function _G.rawget(source, key, ...)
  local value = rawget(source, key, ...)
  if value ~= nil or not choices.variant or source ~= _G and not name_of(source) then return value end
  local label = "raw " .. tostring(key)
  if choices.mishap(label, 0.2) then return nil end
  return source[key]
end

-- An argument for the function that `native.on_behalf_of` names.
function stand_ins.argument(name)
  local described, label = usage.describe(name), words[name] or name
  local value, of = guess(described, label)
  if varying.is_missing(described, label, value == nil) then return nil end
  if value ~= nil then return value end
  value = stand_ins.new(name, { label = label, word = label, key = name })
  return of == "function" and as_function(value) or filled(value, described)
end

return stand_ins
