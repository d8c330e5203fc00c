-- The list of all that the game would call in mods, and how to call each with made-up arguments.
local native, use = ...
local stand_ins, steps = use("/stand_ins/guessing"), use("steps")
local objects, words = use("game/objects"), use("words")

local entries = { all = {}, by_name = {} }

local EXTRA_ARGUMENTS = 4
local getinfo, getlocal = native.debug.getinfo, native.debug.getlocal

local function parameters_of(body)
  local names = {}
  for place = 1, type(body) == "function" and getinfo(body, "u").nparams or 0 do names[place] = getlocal(body, place) end
  return names
end

-- A family is the entries that share a `self`. It lasts as long as a "unit", the "player" or the "level".
local families = {}

local function family_of(name, class)
  -- A class goes by its own name and by its module's.
  local key = name:lower():gsub("_", "")
  if not families[key] then
    local is_a_units = name:find("^B[Tt]%u") or words.has_one(name, "extension component action character projectile ability")
    local lifespan = words.has_one(name, "hud") and "player" or is_a_units and "unit" or "level"
    -- Many a manager lasts as long as the game, and many a class is no object at all.
    local is_deleted = name:find("Extension$") or name:find("^HudElement") or name:find("%lSystem$") or name:find("%lView$")
    families[key] = { name = name, class = class, lifespan = lifespan, is_deleted = is_deleted, lives = 0 }
  end
  return families[key]
end

function entries.instance_of(class, name)
  local base = class
  while base and not stand_ins.name_of(base) do base = rawget(base, "super") end
  if not base and not name then return setmetatable({}, class) end
  return stand_ins.new(name or class.__class_name or "self", { class = class, is_self = true })
end

local function self_of(family)
  local root = "self (" .. family.name .. ")"
  native.roots[root] = native.roots[root] or objects.born(entries.instance_of(family.class, "self"), 0)
  return native.roots[root]
end

function entries.end_life(lifespans)
  for _, family in pairs(families) do
    if lifespans[family.lifespan] then
      local root = "self (" .. family.name .. ")"
      if family.is_deleted and native.roots[root] then objects.retire(native.roots[root], family.name) end
      family.has_begun, native.roots[root], family.lives = nil, nil, family.lives + 1
    end
  end
end

local function unique(name)
  local candidate, copies = name, 1
  while entries.by_name[candidate] do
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
-- the values of its `leading` parameters, and a function to say whether it `is_active`.
function entries.add(entry)
  entry.name, entry.leading = unique(entry.name), entry.leading or {}
  entries.set_body(entry, entry.body)
  entry.role = entry.role or words.role_of(entry.method or "")
  entry.family = entry.class_name and family_of(entry.class_name, entry.class)
  for _, name in ipairs(entry.parameters) do
    entry.is_about_a_unit = entry.is_about_a_unit or words.has_one(name:match("[^_]*$"), "unit player")
  end
  if entry.is_about_a_unit and entry.method == "init" and entry.family and entry.family.lifespan == "level" then
    entry.family.lifespan = "unit"
  end
  local owner, shown = entry.mod and entry.mod.name or "", { unpack(entry.parameters, #entry.leading + 1) }
  entry.place = native.add_hook(owner, entry.kind, entry.name, entry.site, unpack(shown))
  entries.all[#entries.all + 1], entries.by_name[entry.name] = entry, entry
  return entry
end

local function argument(entry, name, is_first)
  if entry.family and is_first and name:find("^_*self%d*$") then return self_of(entry.family) end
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
  end
  local count = math.max(#entry.parameters, #entry.leading)
  local extra = entry.kind == "hook" and entry.is_variadic and EXTRA_ARGUMENTS or 0
  for place = count + 1, count + extra do arguments[place] = stand_ins.new("...") end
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
