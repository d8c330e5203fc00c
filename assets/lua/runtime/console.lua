-- The Console's prompt. A name that is no global is looked for among the files' top-level locals.
local native, _, entry_points = ...
local concat, globals, ipairs, load, next, pcall, rawget, select, setmetatable, sort, tostring, type =
  table.concat, _G, ipairs, load, next, pcall, rawget, select, setmetatable, table.sort, tostring, type
local describe, print = native.describe, native.print
local getinfo, getupvalue, setupvalue = native.debug.getinfo, native.debug.getupvalue, native.debug.setupvalue

local MOST_FIELDS, MOST_SEARCHED = 40, 20000

-- Gives the nearest of the project's functions that has an upvalue of this name, and its place.
local function find_upvalue(wanted)
  local queue, seen = { globals, native.modules }, {}
  local function add(value)
    if (type(value) == "table" or type(value) == "function") and not seen[value] and #queue < MOST_SEARCHED then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  for _, holder in ipairs(queue) do
    if type(holder) == "table" then
      for _, value in next, holder do add(value) end
    elseif getinfo(holder, "S").source:sub(1, 1) == "@" then
      for place = 1, getinfo(holder, "u").nups do
        local name, value = getupvalue(holder, place)
        if name == wanted then return holder, place end
        add(value)
      end
    end
  end
end

local scope = setmetatable({}, {
  __index = function(_, name)
    if rawget(globals, name) ~= nil then return rawget(globals, name) end
    local holder, place = find_upvalue(name)
    return holder and select(2, getupvalue(holder, place))
  end,
  __newindex = function(_, name, value)
    local holder, place
    if rawget(globals, name) == nil then holder, place = find_upvalue(name) end
    if holder then setupvalue(holder, place, value) else globals[name] = value end
  end,
})

local function show(value)
  if type(value) ~= "table" then return type(value) == "string" and value or describe(value) end
  local items, fields = {}, {}
  while rawget(value, #items + 1) ~= nil and #items < MOST_FIELDS do
    items[#items + 1] = describe(rawget(value, #items + 1))
  end
  local more = ""
  for key, field in next, value do
    if type(key) ~= "number" or not items[key] then
      if #items + #fields >= MOST_FIELDS then
        more = ", …"
        break
      end
      fields[#fields + 1] = (type(key) == "string" and key or "[" .. describe(key) .. "]") .. " = " .. describe(field)
    end
  end
  sort(fields)
  for _, field in ipairs(fields) do items[#items + 1] = field end
  return "{ " .. concat(items, ", ") .. more .. " }"
end

local function report(ok, ...)
  if not ok then return print("error: " .. tostring((...))) end
  local texts = {}
  for place = 1, select("#", ...) do texts[place] = show((select(place, ...))) end
  if #texts > 0 then print(concat(texts, "\t")) end
end

function native.evaluate(text)
  print("> " .. text)
  local chunk, reason = load("return " .. text, "=console", "t", scope)
  if not chunk then chunk, reason = load(text, "=console", "t", scope) end
  if chunk then report(pcall(chunk)) else report(false, reason) end
end

function entry_points.evaluate() return native.evaluate((native.arguments())) end
