-- Makes Lua's own functions take a stand-in for a number or a string.
local native, use = ...
local name_of = use("/stand_ins/guessing").name_of

local function has_stand_in(...)
  for place = 1, select("#", ...) do
    if name_of((select(place, ...))) then return true end
  end
end

local function lenient(original, replacement)
  return function(...)
    local first, second, third = ...
    local is_plain = type(first) ~= "table" and type(second) ~= "table" and type(third) ~= "table" and select("#", ...) < 4
    if is_plain or not has_stand_in(...) then return original(...) end
    local arguments = { ... }
    for place = 1, select("#", ...) do
      local name = name_of(arguments[place])
      if name then
        native.stand_in_used(name)
        arguments[place] = replacement
      end
    end
    return original(unpack(arguments, 1, select("#", ...)))
  end
end

for name, value in pairs(_G.math) do
  if type(value) == "function" then _G.math[name] = lenient(value, 1) end
end
-- Digits do for a string and for a number alike.
for name, value in pairs(_G.string) do
  if type(value) == "function" then _G.string[name] = lenient(value, "1") end
end
_G.tonumber = lenient(tonumber, 1)

for _, name in ipairs(use("choices").is_tour and {} or { "find", "match" }) do
  local search, lessons = _G.string[name], use("/stand_ins/lessons")
  _G.string[name] = function(text, pattern, ...)
    lessons.note_search(text, pattern)
    return search(text, pattern, ...)
  end
end
