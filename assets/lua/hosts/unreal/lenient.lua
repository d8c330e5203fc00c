-- Lua's own functions take what was made up for whatever they need, so that a wrong guess does not end a callback.

---@type Native, fun(name: string): any
local native, use = ...
local clock, lessons, texts = use("clock"), use("/stand_ins/lessons"), use("texts")
local unpack = native.unpack

---@param value any
---@return any
local function is_made_up(value)
  return native.stand_in_name(value) or native.id_of(value) or native.type_of_value(value)
end

---@param value any
---@return any
local function as_number(value) return type(value) ~= "number" and is_made_up(value) and 1 or value end

---@param value any
---@return any
local function as_text(value) return type(value) ~= "string" and is_made_up(value) and tostring(value) or value end

for _, name in ipairs({ "abs", "ceil", "cos", "floor", "fmod", "max", "min", "rad", "deg", "sin", "sqrt", "atan" }) do
  local body = math[name]
  _G.math[name] = native.in_c_function(function(...)
    local arguments = { ... }
    for place = 1, select("#", ...) do arguments[place] = as_number(arguments[place]) end
    return body(unpack(arguments, 1, select("#", ...)))
  end)
end

-- A method is called on a real string, and libraries call them by the million. Most stay as they are.
local methods = {}
for name, body in pairs(string) do methods[name] = body end
getmetatable("").__index = setmetatable(methods, { __index = _G.string })

for _, name in ipairs({ "find", "gmatch", "gsub", "len", "lower", "match", "sub", "upper" }) do
  local body = string[name]
  _G.string[name] = native.in_c_function(function(text, ...)
    local label = lessons.label_of(text)
    if not label then return body(as_text(text), ...) end
    lessons.note_search(text, (...))
    return texts.results(name, label, ..., body(as_text(text), ...))
  end)
end

for _, name in ipairs(use("choices").is_tour and {} or { "find", "lower", "match", "upper" }) do
  methods[name] = _G.string[name]
end

-- A made-up name that is one of the globals' would overwrite that.
local learn_key, globals = native.traces.key, _G
function native.traces.key(key, source)
  if rawequal(source, globals) then return key end
  return learn_key(key, source)
end

-- A made-up number may have a fraction where the game's has none.
_G.string.format = native.in_c_function(function(format, ...)
  local arguments, place = { ... }, 0
  for letter in string.gmatch(type(format) == "string" and format or "", "%%[-+ #%d.]*(.)") do
    place = place + (letter == "%" and 0 or 1)
    if letter ~= "%" and letter ~= "s" and letter ~= "q" then
      local number = as_number(arguments[place])
      local is_whole = string.find("dixXc", letter, 1, true) and type(number) == "number"
      arguments[place] = is_whole and math.floor(number) or number
    end
  end
  return string.format(format, unpack(arguments, 1, select("#", ...)))
end)
methods.format = _G.string.format

rawset(_G.os, "clock", clock.now)
rawset(_G.os, "time", function(date) return date and os.time(date) or os.time() + math.floor(clock.skipped) end)
