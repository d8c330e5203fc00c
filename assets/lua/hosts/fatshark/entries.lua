-- The list of all that the game would call in mods, and how to call each with made-up arguments.
local native, use = ...
local stand_ins, steps = use("/stand_ins/guessing"), use("steps")
local families, habits, words = use("families"), use("host/habits"), use("words")

-- With the key TELLS among the given arguments, each argument is printed.
local entries = { all = {}, by_name = {}, TELLS = {} }

local EXTRA_ARGUMENTS = 4
local getinfo, getlocal = native.debug.getinfo, native.debug.getlocal

local function parameters_of(body)
  local names = {}
  for place = 1, type(body) == "function" and getinfo(body, "u").nparams or 0 do names[place] = getlocal(body, place) end
  return names
end

local function unique(name)
  local candidate, copies = name, 1
  while entries.by_name[candidate] and not entries.by_name[candidate].is_retired do
    copies = copies + 1
    candidate = name .. " #" .. copies
  end
  return candidate
end

function entries.set_body(entry, body)
  entry.body, entry.site, entry.parameters = body, native.site_of(body), parameters_of(body)
  entry.is_variadic = type(body) == "function" and getinfo(body, "u").isvararg
  native.roots[entry.kind .. " " .. entry.name] = body
end

-- An entry has its `mod`, `kind`, `name` and `body`. It may have a `class` with its `class_name` and `method`,
-- the values of its `leading` parameters, a function to say whether it `is_active`, and one `on_result`.
function entries.add(entry)
  entry.name, entry.leading = unique(entry.name), entry.leading or {}
  entries.set_body(entry, entry.body)
  entry.role = entry.role or words.role_of(entry.method or "")
  -- Darktide reads messages and input before it refills POSITION_LOOKUP (state_game.lua).
  local is_input = entry.class_name == "InputManager" or entry.class_name == "InputService"
  local comes_first = habits.calls_back_before_refill and (is_input or (entry.method or ""):find("^rpc_") ~= nil)
  if comes_first and entry.role == "each frame" then entry.role = "first in each frame" end
  entry.is_early = entry.role == "typed" or comes_first and entry.role == "now and then"
  entry.family = entry.class_name and families.named(entry.class_name, entry.class)
  for _, name in ipairs(entry.parameters) do
    entry.is_about_a_unit = entry.is_about_a_unit or words.has_one(name:match("[^_]*$"), "unit player")
  end
  if entry.is_about_a_unit and entry.method == "init" and entry.family and entry.family.lifespan == "level" then
    entry.family.lifespan = "unit"
  end
  local owner, shown = entry.mod and entry.mod.name or "", { unpack(entry.parameters, #entry.leading + 1) }
  local retired = entries.by_name[entry.name]
  entry.place = retired and retired.place or native.add_hook(owner, entry.kind, entry.name, entry.site, unpack(shown))
  entries.all[#entries.all + 1], entries.by_name[entry.name] = entry, entry
  return entry
end

-- A reload ends what the framework holds. The game keeps the listeners and templates that it was handed.
function entries.retire_all()
  for _, entry in ipairs(entries.all) do
    entry.is_retired = entry.kind ~= "callback" or entry.class ~= nil or entry.name:find("^message ") ~= nil
    if entry.is_retired then native.roots[entry.kind .. " " .. entry.name] = nil end
  end
end

local function argument(entry, name, is_first)
  if entry.family and is_first and name:find("^_*self%d*$") then return families.self_of(entry.family) end
  if entry.kind == "keybind" then return not entry.is_down end
  local value = stand_ins.argument(name)
  if entry.kind ~= "command" then return value end
  -- A command gets the words that were typed.
  native.stand_in_used("value of " .. name)
  return type(value) == "string" and value or "1"
end

local function call(entry, given)
  local arguments = { unpack(entry.leading) }
  native.on_behalf_of(entry.site)
  for place = #arguments + 1, #entry.parameters do
    local name = entry.parameters[place]
    arguments[place] = given[name]
    if arguments[place] == nil then arguments[place] = argument(entry, name, place == #entry.leading + 1) end
    if given[entries.TELLS] then native.print_values(name .. (given[name] == nil and " (made up) = " or " = "), arguments[place]) end
  end
  local count = math.max(#entry.parameters, #entry.leading)
  local extra = entry.kind == "hook" and entry.is_variadic and EXTRA_ARGUMENTS or 0
  for place = count + 1, count + extra do arguments[place] = stand_ins.new("...") end
  if entry.on_result then return entry.on_result((native.call(entry.body, unpack(arguments, 1, count)))) end
  return native.call(entry.body, unpack(arguments, 1, count + extra))
end

local function call_listener(entry, listener, given)
  native.on_behalf_of(listener.site)
  local body = listener.object[listener.method]
  if body ~= entry.body then entries.set_body(entry, body) end
  entry.leading = { listener.object, unpack(listener.bound) }
  return call(entry, given)
end

local function fire_event(entry, step, given)
  local ok, result = true, nil
  for _, listener in ipairs(entry.listeners()) do ok, result = steps.run(step, call_listener, entry, listener, given) end
  return ok, result
end

-- `given` has arguments by name. The rest are made up.
function entries.fire(entry, given)
  local step = { what = entry.kind .. " " .. entry.name, mod = entry.mod, place = entry.place, entry = entry }
  -- The player may type at any time, and a promise may answer at any time.
  step.doubt, step.is_any_time = "the order of calls", entry.role == "typed" or entry.request ~= nil
  if entry.request then step.site, step.frame = entry.request.site, entry.request.frame end
  if entry.listeners then return fire_event(entry, step, given or {}) end
  if not entry.is_held then return steps.run(step, call, entry, given or {}) end
  -- A held key is called with true, and with false as it comes up.
  steps.run(step, call, entry, given or {})
  entry.is_down = true
  local ok, result = steps.run(step, call, entry, given or {})
  entry.is_down = false
  return ok, result
end

local function running_mod() return steps.current and steps.current.mod end

-- A function that a mod stores in one of the game's classes is called as a hook is.
function entries.override(class, method, body)
  rawset(class, method, body)
  if type(body) == "table" then stand_ins.on_stored(body, method) end
  if type(method) == "string" and type(body) == "function" and running_mod() and native.is_a_mods(native.site_of(body)) then
    local class_name = stand_ins.name_of(class)
    entries.add({
      mod = running_mod(), kind = "callback", name = class_name .. "." .. method, body = body,
      class = class, class_name = class_name, method = method,
    })
  end
end

return entries
