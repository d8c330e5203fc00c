-- How a script uses a name, which says more about its value than the name does. The syntax tree has the answers,
-- and this remembers them for each line.

---@type Native
local native = ...

local usage = {}

---@generic T
---@param ask fun(name: string): T
---@return fun(name: string): T
local function remembered(ask)
  ---@type table<integer, table<string, any>>
  local by_site = {}
  return function(name)
    local site = native.here()
    local known = by_site[site] or {}
    by_site[site], known[name] = known, known[name] or ask(name)
    return known[name]
  end
end

-- What the running line does with a field that it reads, or with the results of a function that it calls.
usage.of_field, usage.of_call = remembered(native.use_of_field), remembered(native.use_of_call)

-- What the running line's file does with a parameter.
usage.describe = remembered(native.describe_name)

local loop_variables = remembered(native.loop_variables)

--- The variables of the `for` loop on the running line.
---@return Described[]
function usage.loop_variables() return loop_variables("") end

-- Whether a mod sets this field of a `self`, or this global, and so may expect to find it nil at first.
usage.is_own_field, usage.is_own_global = native.mods_set_field, native.mods_set_global

return usage
