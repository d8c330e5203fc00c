-- Follows a made-up text through Lua's string functions, so that the search learns what it has to be.

---@type Native, fun(name: string): any
local native, use = ...
local choices, guesses, lessons = use("choices"), use("guesses"), use("/stand_ins/lessons")
local find, gmatch, gsub = string.find, string.gmatch, string.gsub

local texts = {}

--- What a pattern would capture in a text that it fits, such as a command in a chat message.
---@param label string
---@param pattern string
---@return string ...
local function captures(label, pattern)
  local captured = {}
  for inside in gmatch(gsub(pattern, "%%%p", "-"), "%b()") do
    local part = label .. " part " .. #captured + 1
    local is_a_number = find(inside, "%d", 1, true)
    captured[#captured + 1] = is_a_number and "1" or guesses.text(guesses.named(part), part, "some " .. part)
  end
  native.stand_in_used(label)
  return native.unpack(captured)
end

--- Gives the results of one of the string functions for a made-up text.
---@param name string
---@param label string
---@param pattern any
---@return any ...
function texts.results(name, label, pattern, ...)
  if name == "match" and ... == nil and type(pattern) == "string" and not find(pattern, "()", 1, true) then
    local question = label .. " fits " .. pattern
    if choices.chance(choices.cell_for(question), question, 0.6) and find(pattern, "%b()") then
      return captures(label, pattern)
    end
  elseif name ~= "find" and type((...)) == "string" and #... > 2 and not lessons.label_of((...)) then
    lessons.note_made_up(..., label)
  end
  return ...
end

return texts
