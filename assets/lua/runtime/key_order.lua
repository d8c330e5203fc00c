-- In a run that can be replayed, `pairs` goes through keys that are objects in the order in which they were made.

---@type Native
local native = ...
local real_pairs, rawget, new_table = pairs, rawget, native.new_table
local keys_to_order, order_keys = native.keys_to_order, native.order_keys

---@param source table
---@return function
---@return any
---@return any
local function in_order(source)
  local count = keys_to_order(source)
  if not count then return real_pairs(source) end
  local keys, place = new_table(count, 0), 0
  order_keys(source, keys)
  return function()
    repeat place = place + 1 until keys[place] == nil or rawget(source, keys[place]) ~= nil
    if keys[place] ~= nil then return keys[place], rawget(source, keys[place]) end
  end, source, nil
end

if native.is_debugged() then _G.pairs = in_order end
