-- The Console's prompt, watches and conditions. A name is a variable of the chosen call, or else a global, or else
-- one of the files' top-level locals.
local native, _, entry_points = ...
local concat, globals, ipairs, load, next, pcall, rawget, select, setmetatable, sort, tostring, type =
  table.concat, _G, ipairs, load, next, pcall, rawget, select, setmetatable, table.sort, tostring, type
local describe, print = native.describe, native.print
local getinfo, getupvalue, setupvalue = native.debug.getinfo, native.debug.getupvalue, native.debug.setupvalue
local getfenv, getlocal, setlocal = native.getfenv, native.debug.getlocal, native.debug.setlocal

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

-- Gives the place of the call's innermost local of this name, or else nil and that of its upvalue.
local function find_variable(thread, level, body, wanted)
  local found, place = nil, 1
  while getlocal(thread, level, place) do
    if getlocal(thread, level, place) == wanted then found = place end
    place = place + 1
  end
  if found then return found end
  for index = 1, getinfo(body, "u").nups do
    if getupvalue(body, index) == wanted then return nil, index end
  end
end

local function scope_of(thread, level)
  local body = getinfo(thread, level, "f").func
  local environment = getfenv(body)
  return setmetatable({}, {
    __index = function(_, name)
      local slot, upvalue = find_variable(thread, level, body, name)
      if slot then return (select(2, getlocal(thread, level, slot))) end
      if upvalue then return (select(2, getupvalue(body, upvalue))) end
      if rawget(environment, name) ~= nil then return rawget(environment, name) end
      return scope[name]
    end,
    __newindex = function(_, name, value)
      local slot, upvalue = find_variable(thread, level, body, name)
      if slot then return setlocal(thread, level, slot, value) end
      if upvalue then return setupvalue(body, upvalue, value) end
      scope[name] = value
    end,
  })
end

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

function native.print_values(lead, ...)
  local texts = {}
  for place = 1, select("#", ...) do texts[place] = show((select(place, ...))) end
  print(lead .. concat(texts, "\t"))
  native.show(...)
end

local function report(ok, ...)
  if not ok then return print("error: " .. tostring((...))) end
  if select("#", ...) > 0 then native.print_values("", ...) end
end

local function run(text, environment)
  local chunk, reason = load("return " .. text, "=console", "t", environment)
  if not chunk then chunk, reason = load(text, "=console", "t", environment) end
  if not chunk then return false, reason end
  return pcall(chunk)
end

function native.evaluate(text, environment)
  print("> " .. text)
  report(run(text, type(environment) == "table" and environment or scope))
end

function entry_points.evaluate()
  local text, purpose, thread, level = native.arguments()
  local environment = thread and scope_of(native.threads[thread], level) or scope
  if purpose == "Prompt" then return native.evaluate(text, environment) end
  local ok, value = run(text, environment)
  if not ok and type(value) == "string" then value = value:gsub("^console:1: ", "") end
  if purpose == "Watch" then return native.show_watched(text, ok, value) end
  if not ok then print("error: in the condition " .. text .. ": " .. tostring(value)) end
  native.decide(not ok or value)
end
