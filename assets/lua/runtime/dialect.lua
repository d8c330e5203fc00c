-- What the rest of our Lua needs and only one of LuaJIT and Lua 5.4 has. None of it becomes a global.

---@type Native
local native = ...
local getupvalue, upvaluejoin = debug.getupvalue, debug.upvaluejoin

native.is_54 = _VERSION == "Lua 5.4"
if not native.is_54 then
  native.setfenv, native.getfenv, native.unpack, native.newproxy = setfenv, getfenv, unpack, newproxy
  native.new_table = require("table.new")
  return
end

local globals, rep, unpack = _G, string.rep, rawget(table, "unpack")
native.unpack = unpack

-- As UnLua sets it (`LuaEnv.cpp`). The other mode falls behind with finalisers, and every value of Unreal's has one.
-- The type checker knows only LuaJIT's options.
---@diagnostic disable-next-line: param-type-mismatch
collectgarbage("generational")

--- Only a function that names a global has an environment.
---@param body function
---@return integer?
local function place_of_environment(body)
  for place = 1, math.huge do
    local name = getupvalue(body, place)
    if name == nil or name == "_ENV" then return name and place end
  end
end

function native.setfenv(body, environment)
  local place = place_of_environment(body)
  if place then upvaluejoin(body, place, function() return environment end, 1) end
  return body
end

function native.getfenv(body)
  local place = place_of_environment(body)
  return place and select(2, getupvalue(body, place)) or globals
end

-- A constructor is the one way to give a table's array room.
local byte, MOST_ITEMS = string.byte, 10000
function native.new_table(items)
  local list = { byte(rep(" ", items <= MOST_ITEMS and items or 0), 1, -1) }
  for place = 1, #list do list[place] = nil end
  return list
end

-- A script cannot tell a table without fields from a userdata but by its type.
function native.newproxy() return setmetatable({}, {}) end
