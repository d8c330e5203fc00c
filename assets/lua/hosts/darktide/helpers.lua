-- Darktide's own versions of helpers (foundation/utilities/table.lua and math.lua), and of the engine's functions.

local math, table = rawget(_G, "math"), rawget(_G, "table")
local lerp, swap_delete = math.lerp, table.swap_delete

---@param list any[]
---@param place integer
---@return integer length As it was.
function table.swap_delete(list, place)
  swap_delete(list, place)
  return #list + 1
end

---@param source table
---@param convert fun(value: any): any
---@param result table?
---@return table
function table.map(source, convert, result)
  result = result or {}
  for key, value in pairs(source) do result[key] = convert(value) end
  return result
end

--- It is the result that is clamped, and to the range from 0 to 1.
---@param from number
---@param to number
---@param part number
---@return number
function math.lerp_clamped(from, to, part) return math.clamp01(lerp(from, to, part)) end

---@param first number
---@param last number
---@param from number
---@param to number
---@param at number
---@return number
function math.auto_lerp(first, last, from, to, at) return lerp(from, to, (at - first) / (last - first)) end

-- The shipped game has it do nothing (foundation/utilities/error.lua).
rawset(_G, "fassert", function() end)

local graphs = rawget(_G, "GwNavGraph")
local create = graphs.create

---@return boolean is_created
---@return any graph
function graphs.create(...) return true, create(...) end
