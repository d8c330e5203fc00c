-- The lives of instances of the games' Lua classes.
--
-- In both games `delete` swaps the metatable for one whose `__index` raises (their class.lua). So the object's own
-- fields can still be read, and its methods cannot. Only Darktide sets `__deleted`.

---@type Native, fun(name: string): any
local native, use = ...
local steps, usage = use("steps"), use("/stand_ins/usage")
---@type Habits
local habits = use("host/habits")

local objects = {}

---@type table<table, integer[]>
local births = setmetatable({}, { __mode = "k" })

---@generic T: table
---@param object T
---@param site Site? The running line by default.
---@return T
function objects.born(object, site)
  births[object] = { site or native.here(), native.frame() }
  return object
end

---@param object table
---@param class string
---@param site Site 0 if the game does it by itself.
function objects.delete(object, class, site)
  local meta, made = getmetatable(object) or {}, births[object] or { 0, 0 }
  if meta.__deleted_at then return end
  local frame, read_field = native.frame(), native.stand_in_name(object) and meta.__index
  local function read(self, key)
    -- A stand-in has no fields of its own, so all but its methods are taken for such. But `destroy` clears many, which
    -- matters to a late answer that reaches into one.
    local facts = read_field and type(key) == "string" and usage.of_field(key)
    if facts and facts.must_be_there and not facts.is_called and steps.current and steps.current.site then
      native.stand_in_used("deleted object, whose " .. key .. " was cleared,")
    elseif read_field and not (facts and facts.is_called) then
      return read_field(self, key)
    end
    native.raise_deleted(self, class, tostring(key), made[1], made[2], site, frame)
  end
  rawset(object, "__deleted", habits.marks_deleted or nil)
  if read_field then
    meta.__index, meta.__deleted_at = read, site
  else
    setmetatable(object, { __index = read, __deleted_at = site })
  end
end

--- For what Darktide deletes with its owner. Vermintide only calls `destroy`, after which nothing raises.
---@param object table
---@param class string
function objects.retire(object, class)
  if habits.deletes_with_owner then objects.delete(object, class, 0) end
end

return objects
