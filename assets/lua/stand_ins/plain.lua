-- Stand-ins: tables that accept any call and have any field, for what is not at hand.
-- Each has a metatable of its own, in which src/script/blame/stand_ins.rs finds its name.
local native, engine, entry_points = ...
local getmetatable, rawget, setmetatable, tostring, type = getmetatable, rawget, setmetatable, tostring, type

local LONGEST_NAME = 120
local stand_in

local function name_of(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and rawget(meta, "__stand_in")
end

-- Gives its metatable.
local function use(self)
  local meta = getmetatable(self)
  if meta.is_unannounced then
    meta.is_unannounced = nil
    native.stand_in_replaces(meta.__stand_in)
  end
  native.stand_in_used(meta.__stand_in)
  return meta
end

-- The same one each time, so that what a script stores in it stays.
local function child(meta, key, suffix)
  local name = meta.__stand_in
  meta.children[key] = meta.children[key] or stand_in(#name < LONGEST_NAME and name .. suffix or name)
  return meta.children[key]
end

local function index(self, key)
  if key == nil or key ~= key then key = false end
  return child(use(self), key, type(key) == "string" and "." .. key or "[]")
end

local function call(self) return child(use(self), call, "()") end
local function to_string(self) return "[stand-in " .. name_of(self) .. "]" end
local function never() return false end

local function concat(a, b)
  use(name_of(a) and a or b)
  return (name_of(a) or tostring(a)) .. (name_of(b) or tostring(b))
end

-- The other operand is the result, so that a number stays a number and a vector a vector.
local function arithmetic(a, b)
  use(name_of(a) and a or b)
  return not name_of(a) and a or not name_of(b) and b or 1
end

function stand_in(name, is_unannounced)
  return setmetatable({}, {
    __stand_in = name, children = {}, is_unannounced = is_unannounced,
    __index = index, __call = call, __tostring = to_string, __concat = concat, __lt = never, __le = never,
    __add = arithmetic, __sub = arithmetic, __mul = arithmetic, __div = arithmetic, __mod = arithmetic,
    __pow = arithmetic, __unm = arithmetic,
  })
end
entry_points.stand_in, native.plain_stand_in, native.stand_in_name = stand_in, stand_in, name_of

for _, name in ipairs(native.unreal_host() and {} or native.plugins()) do
  engine[name] = stand_in(name, true)
  _G[name] = engine[name]
end
