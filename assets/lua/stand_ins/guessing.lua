-- The game's stand-ins. Beyond what any stand-in does, they have fields and results that suit
-- their names, and know nothing of dead units.
local native, use = ...
local usage, plain, name_of = use("/stand_ins/usage"), native.plain_stand_in, native.stand_in_name

local varying = use("/stand_ins/varying")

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
local function guess(described)
  guesses = guesses or use("guesses")
  return guesses.value(described)
end

-- What takes the value may be better named than where it comes from.
local function guess_first(facts)
  local value, is_certain
  if facts.receivers[1] then value, is_certain = guess(facts.receivers[1]) end
  if value == nil and not is_certain then value = guess(facts.key) end
  if value == nil and not facts.must_be_there and varying.is_missing(facts.receivers[1] or facts.key) then return false end
  return value
end

local function new_child(meta, suffix, key)
  local child = stand_ins.new(#meta.__stand_in < LONGEST_NAME and meta.__stand_in .. suffix or meta.__stand_in)
  local own = getmetatable(child)
  own.key, own.life, own.chain = key, meta.life, meta.chain
  return child
end

-- LuaJIT asks no metamethod for a table's length, so a list has to hold an element for `#` to count it.
local function filled(list, described)
  if described.shape == "list" and next(list) == nil and varying.has_element(described) then
    local meta = getmetatable(list)
    meta.is_filled = true
    rawset(list, 1, new_child(meta, "[]"))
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

local function index(self, key)
  local meta = getmetatable(self)
  local member = inherited(meta.class, key)
  if member ~= nil or key == "__deleted" then return member end
  if meta.absent and meta.absent[key] then return meta.on_absent and meta.on_absent(key) end
  native.stand_in_used(meta.__stand_in)
  if type(key) == "userdata" or key == nil or key ~= key then
    return not native.is_dead(key) and new_child(meta, "[]") or nil
  elseif type(key) ~= "string" or meta.is_namespace or not key:find("^[%a_][%w_]*$") then
    return stand_ins.field(self, key)
  end
  local facts = usage.of_field(key)
  if facts.is_called or not facts.is_spelled or VERBS[key:match("^_*(%l+)_")] then return stand_ins.field(self, key) end
  if meta.is_self and not facts.must_be_there and usage.is_own_field(key) then return nil end
  local value = facts.key.shape == "box" and meta.children[key] or guess_first(facts)
  if facts.key.shape == "box" then meta.children[key] = value end
  if value == nil then return filled(stand_ins.field(self, key), facts.receivers[1] or facts.key) end
  return value
end

local function results(meta, first, receivers, place)
  if place > 1 and not receivers[place] then return end
  local value = first
  if place > 1 then value = guess(receivers[place]) end
  if value == nil then value = new_child(meta, "()") end
  return value, results(meta, nil, receivers, place + 1)
end

local function call(self, ...)
  local meta = getmetatable(self)
  native.stand_in_used(meta.__stand_in)
  native.check_temps(...)
  if native.is_dead(...) or meta.life and meta.life.is_over then return nil end
  stand_ins.on_called(meta, ...)
  local facts = usage.of_call(meta.key or meta.__stand_in:match("([%w_]+)%W*$") or "call")
  if meta.is_result and facts.is_iterator then return nil end
  local value = guess_first(facts)
  if value == nil then
    -- A getter gives the same one each time, so that what a script stores in it stays.
    local is_getter = select("#", ...) == 0 or select("#", ...) == 1 and name_of((...))
    value = is_getter and meta.result or new_child(meta, "()")
    meta.result, getmetatable(value).is_result = is_getter and value or meta.result, true
    filled(value, facts.receivers[1] or facts.key)
    -- The promises that follow from one call are cancelled together.
    getmetatable(value).chain = getmetatable(value).chain or {}
  end
  return results(meta, value, facts.receivers, 1)
end

local function store(self, key, value)
  rawset(self, key, value)
  stand_ins.on_stored(value, key)
end

-- Its `traits` may be:
--   class         a table in which to look first, and then in its `super`
--   absent        the fields that are nil unless they are set
--   on_absent     called with such a field as a script reads it
--   is_namespace  its fields are never guessed
--   is_self       the fields that mods set on it start as nil
--   life          a table; once that `is_over`, calls give nil
--   key           the name by which scripts call it
function stand_ins.new(name, traits)
  local stand_in = plain(name)
  local meta = getmetatable(stand_in)
  meta.__index, meta.__newindex, meta.__call = index, store, call
  for trait, value in pairs(traits or {}) do meta[trait] = value end
  return stand_in
end

-- A loop over a stand-in that holds nothing goes round once, so that its body is checked.
local function with_one_element(iterate, is_a_list)
  return function(list)
    local meta = name_of(list) and getmetatable(list)
    meta = meta and next(list, meta.is_filled and rawget(list, 1) and 1 or nil) == nil and meta
    local variables = meta and #meta.__stand_in < LONGEST_NAME and usage.loop_variables()
    if not variables or not variables[1] then return iterate(list) end
    native.stand_in_used(meta.__stand_in)
    local key = not is_a_list and variables[1].name ~= "_" and (guess(variables[1]) or variables[1].name) or 1
    local value = variables[2] and guess(variables[2])
    return next, { [key] = value or new_child(meta, "[]") }
  end
end
_G.pairs, _G.ipairs = with_one_element(use("/stand_ins/ordered")), with_one_element(ipairs, true)

-- An argument for the function that `native.on_behalf_of` names.
function stand_ins.argument(name)
  local described = usage.describe(name)
  local value = guess(described)
  if value ~= nil then return value end
  return not varying.is_missing(described) and filled(stand_ins.new(name), described)
end

return stand_ins
