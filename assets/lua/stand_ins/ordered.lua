-- The order of keys depends on all that ran before. A mod's `pairs` sorts them, so that a tape can be shortened.

---@type Native
local native = ...
local next, real_pairs, rawget, sort, type = next, pairs, rawget, table.sort, type

--- Numbers, then strings, then the rest as they come.
---@param source table
---@return any[]
local function keys_of(source)
  local keys, words, others = {}, {}, {}
  for key in real_pairs(source) do
    local list = type(key) == "string" and words or type(key) == "number" and keys or others
    list[#list + 1] = key
  end
  sort(keys)
  sort(words)
  for _, list in ipairs({ words, others }) do
    for place = 1, #list do keys[#keys + 1] = list[place] end
  end
  return keys
end

---@param source table
---@return function
---@return any
---@return any
return function(source)
  if type(source) ~= "table" or next(source, (next(source))) == nil then return real_pairs(source) end
  local keys, place = keys_of(source), 0
  native.work = native.work + #keys / 4
  return function()
    repeat place = place + 1 until keys[place] == nil or rawget(source, keys[place]) ~= nil
    if keys[place] ~= nil then return keys[place], rawget(source, keys[place]) end
  end, source, nil
end
