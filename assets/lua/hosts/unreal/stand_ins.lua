-- What is made up where nothing says what it is. It passes for an object, a struct, a list, a function or a number,
-- and never ends. members.lua gives it its members.

---@type Native, fun(name: string): any
local native, use = ...
local choices, varying = use("choices"), use("/stand_ins/varying")

local stand_ins = { metamethods = {} }

local LONGEST_NAME = 120
--- A walk along owners, parents or children has to end.
stand_ins.DEEPEST = 6

---@class StandIn: Members
---@field label string
---@field key string The name by which it was got.
---@field element? string The declared type of its elements.

--- Its metatable has what is known of it.
---@param name string
---@param owner Members?
---@param key string?
---@return table
function stand_ins.new(name, owner, key)
  local stand_in = native.plain_stand_in(name:sub(1, LONGEST_NAME))
  local meta = getmetatable(stand_in)
  for event, metamethod in next, stand_ins.metamethods do meta[event] = metamethod end
  meta.members, meta.objects, meta.word, meta.label, meta.key = meta.children, {}, key or name, name, key or name
  meta.depth, meta.id = owner and owner.depth + 1 or 0, owner and owner.id
  meta.is_a_librarys = owner and owner.is_a_librarys
  return stand_in
end

---@param name string
---@return table
function stand_ins.for_library(name)
  local library = stand_ins.new(name)
  getmetatable(library).is_a_librarys = true
  return library
end

---@param value any
---@return StandIn?
function stand_ins.known_of(value) return native.stand_in_name(value) and getmetatable(value) or nil end

---@param known Members
---@return integer
function stand_ins.length(known)
  return known.depth < stand_ins.DEEPEST and math.min(varying.length(known.word), known.depth < 3 and 3 or 1) or 0
end

local metamethods = stand_ins.metamethods

function metamethods.__lt(a, b)
  local known = stand_ins.known_of(a) or stand_ins.known_of(b)
  local label = "order of " .. (known and known.label or "an object")
  native.stand_in_used(label)
  return choices.chance(choices.cell_for(label), label, 0.5) ~= (type(a) == "number")
end
metamethods.__le = metamethods.__lt

-- One in capitals is a constant, and the other is likeliest to be the one that the script waits for.
function metamethods.__eq(a, b)
  local first, second = stand_ins.known_of(a), stand_ins.known_of(b)
  if not (first and second) or first.key:find("%l") and second.key:find("%l") then return false end
  return not choices.mishap(first.label .. " is " .. second.label, 0.2)
end

for _, event in ipairs({ "idiv", "band", "bor", "bxor", "shl", "shr", "bnot" }) do
  metamethods["__" .. event] = function() return 1 end
end

return stand_ins
