-- Vermintide 2's own versions of helpers (foundation/scripts/util/table.lua and math.lua).

local math, table = rawget(_G, "math"), rawget(_G, "table")
local keys, merge, swap_delete, values = table.keys, table.merge, table.swap_delete, table.values

---@param list any[]
---@param place integer
---@return any removed
function table.swap_delete(list, place)
  local removed = list[place]
  swap_delete(list, place)
  return removed
end

---@param source table
---@param test fun(value: any): any Only `true` passes.
---@param result table?
---@return table
function table.filter(source, test, result)
  result = result or {}
  for key, value in pairs(source) do
    if test(value) == true then result[key] = value end
  end
  return result
end

---@param source table
---@param result table?
---@return table
function table.shallow_copy(source, _, result) return merge(result or {}, source) end

---@param list_all fun(source: table): any[]
---@return fun(source: table, result: any[]?, offset: integer?): any[], integer
local function counted(list_all)
  return function(source, result, offset)
    local all, count = list_all(source), offset or 0
    result = result or {}
    for place, item in ipairs(all) do result[count + place] = item end
    return result, count + #all
  end
end
table.keys, table.values = counted(keys), counted(values)

---@param list any[]
---@param wanted any
---@param first integer?
---@return integer
function table.index_of(list, wanted, first)
  for place = first or 1, #list do
    if list[place] == wanted then return place end
  end
  return -1
end

---@param value number
---@return integer
function math.round(value) return math.floor(value + 0.5) end
