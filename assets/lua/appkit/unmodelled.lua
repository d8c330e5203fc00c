-- What the real Appkit may have and ours lacks. Projects keep their own fields in its tables, and test those for nil,
-- so a member is a stand-in only where the line calls it, or needs it and has its name from the Appkit.

---@type Native
local native = ...
local find, setmetatable, getmetatable, type = string.find, setmetatable, getmetatable, type

---@param owner string
---@param key any
---@return table?
local function member(owner, key)
  if type(key) ~= "string" then return nil end
  local use = native.use_of_field(key)
  -- The Appkit's modules have capitals, and a project's own fields seldom do.
  local is_needed = use.is_called or use.must_be_there and find(key, "^%u")
  if not use.is_spelled or not is_needed or use.key.is_guarded then return nil end
  return native.plain_stand_in(owner .. "." .. key, true)
end

--- Gives the table, which keeps the metatable that it has.
---@generic T: table
---@param name string
---@param members T
---@return T
return function(name, members)
  local metatable = getmetatable(members) or {}
  metatable.__index = function(_, key) return member(name, key) end
  return setmetatable(members, metatable)
end
