-- What the games add to `table`.
local _, use = ...
local stand_ins, helpers = use("/stand_ins/guessing"), _G.table
local is_stand_in = stand_ins.name_of

-- What is merged from a stand-in may have any field.
local function inherit(target, source)
  if is_stand_in(source) and not getmetatable(target) then
    setmetatable(target, getmetatable(stand_ins.new(is_stand_in(source))))
  end
  return target
end

local function clone(source)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = type(value) == "table" and not getmetatable(value) and clone(value) or value
  end
  return inherit(copy, source)
end
helpers.clone = clone
function helpers.clone_instance(source) return setmetatable(clone(source), getmetatable(source)) end

local function merge(target, source)
  for key, value in pairs(source) do target[key] = value end
  return inherit(target, source)
end
helpers.merge = merge
function helpers.shallow_copy(source) return merge({}, source) end

local function merge_recursive(target, source)
  for key, value in pairs(source) do
    local own = rawget(target, key)
    if type(value) ~= "table" or getmetatable(value) then
      target[key] = value
    else
      target[key] = merge_recursive(type(own) == "table" and own or {}, value)
    end
  end
  return inherit(target, source)
end
helpers.merge_recursive = merge_recursive

function helpers.add_missing(target, source)
  for key, value in pairs(source) do
    if rawget(target, key) == nil then target[key] = value end
  end
  return inherit(target, source)
end

function helpers.append(target, source)
  for _, value in ipairs(source) do target[#target + 1] = value end
  return target
end

-- Searching

local function search(iterate, matches)
  return function(list, ...)
    for key, value in iterate(list) do
      if matches(key, value, ...) then return key, value end
    end
  end
end
local function is_equal(_, value, wanted) return value == wanted end
local find, find_in_list = search(pairs, is_equal), search(ipairs, is_equal)

function helpers.find(list, wanted) return (find(list, wanted)) end
function helpers.contains(list, wanted) return find(list, wanted) ~= nil end
function helpers.array_contains(list, wanted) return find_in_list(list, wanted) ~= nil end
function helpers.index_of(list, wanted) return find_in_list(list, wanted) or -1 end
function helpers.is_empty(list) return next(list) == nil end
helpers.find_by_key = search(pairs, function(_, value, key, wanted) return value[key] == wanted end)
helpers.find_func = search(pairs, function(key, value, test) return test(key, value) end)
helpers.find_func_array = search(ipairs, function(_, value, test) return test(value) end)

-- Tables made from tables. `add` gets the result, and each key and value.

local function gather(add)
  return function(source, ...)
    local result = {}
    for key, value in pairs(source) do add(result, key, value, ...) end
    return result
  end
end

helpers.filter = gather(function(result, key, value, test) if test(value) then result[key] = value end end)
helpers.map = gather(function(result, key, value, convert) result[key] = convert(value) end)
helpers.invert = gather(function(result, key, value) result[value] = key end)
helpers.enum_from_array = gather(function(result, _, value) result[value] = value end)

function helpers.set(list, result)
  result = result or {}
  for _, value in ipairs(list) do result[value] = true end
  return result
end

function helpers.enum(...) return helpers.enum_from_array({ ... }) end

local function listing(place)
  return function(source, result)
    local count = 0
    result = result or {}
    for key, value in pairs(source) do
      count = count + 1
      result[count] = (select(place, key, value))
    end
    return result
  end
end
helpers.keys, helpers.values = listing(1), listing(2)
function helpers.size(source) return #helpers.keys(source) end

function helpers.slice(list, first, length) return { unpack(list, first, math.min(#list, first + length - 1)) } end

function helpers.sum(list)
  local sum = 0
  for _, value in pairs(list) do sum = sum + value end
  return sum
end
function helpers.average(list) return helpers.sum(list) / math.max(helpers.size(list), 1) end

-- Changes in place

local function swap(list, one, other) list[one], list[other] = list[other], list[one] end

function helpers.reverse(list)
  for place = 1, #list / 2 do swap(list, place, #list + 1 - place) end
end

function helpers.shuffle(list, seed)
  for place = 1, #list do swap(list, place, math.random(place, #list)) end
  return seed
end

function helpers.swap_delete(list, place)
  swap(list, place, #list)
  list[#list] = nil
end

function helpers.clear_array(list, count)
  for place = 1, count or #list do list[place] = nil end
end

function helpers.for_each(list, visit)
  for key, value in pairs(list) do list[key] = visit(value) end
end

function helpers.pack(...) return { ... }, select("#", ...) end
function helpers.random(list) return list[math.random(math.max(#list, 1))] end
function helpers.dump() end

-- Tenure's own checks stand in for these guards.
for _, name in ipairs({ "make_strict", "make_strict_readonly", "make_locked", "make_unique", "set_readonly" }) do
  helpers[name] = function(guarded) return guarded end
end
