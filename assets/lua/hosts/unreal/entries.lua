-- The list of all that the game would call in the scripts, and how to call each with made-up arguments.

---@type Native, fun(name: string): any
local native, use = ...
local bursts, clock, guesses = use("bursts"), use("clock"), use("guesses")
local steps, usage = use("steps"), use("/stand_ins/usage")
local getinfo, getlocal, unpack = native.debug.getinfo, native.debug.getlocal, native.unpack

---@class Entry
---@field mod { name: string }
---@field kind "load"|"hook"|"command"|"keybind"|"callback"
---@field name string
---@field body function
---@field when? string The moment at which the game calls it.
---@field skipped? integer How many of its parameters the game does not make up.
---@field arguments? fun(entry: Entry, lend: function): table They have their count as `n`.
---@field is_active? fun(): any
---@field on_result? fun(entry: Entry, ...)
---@field thread? string If it is not the game's.
---@field cause? string What led to it, if that comes again and again.
---@field doubt? string
---@field is_retired? boolean
---@field asked_at? Site
---@field asked_in? integer
---@field owner? integer The id of the object that it is called for.
---@field source? any What it was handed to.
---@field library? Members That, if it is a missing library's.
---@field root? string
---@field site? Site
---@field place? integer
---@field title? string Its name in the list of hooks.
---@field parameters? string[]

local entries = {}

---@type table<string, Entry>, table<string, { place: integer, name: string }>
local by_name, listed = {}, {}
--- Each is in the group of its mod, its kind, its moment, its owner and its source.
---@type table<any, Entry[]>
local groups = setmetatable({}, { __mode = "k" })
local name_counts, roots_made = {}, 0

local EXTRA_ARGUMENTS = 6
-- A function that was cut short after so many instructions would only use up the search's budget again.
local RUNAWAY_INSTRUCTIONS = 2e6
---@type table<integer, true>
local runaways = {}

--- The one that is being called.
---@type Entry?
entries.running = nil

--- What a line adds again has one place in the list of hooks.
---@param entry Entry
---@return Entry
function entries.describe(entry)
  entry.site, entry.parameters = native.site_of(entry.body), {}
  for place = 1, getinfo(entry.body, "u").nparams do entry.parameters[place] = getlocal(entry.body, place) end
  local key = entry.mod.name .. entry.kind .. entry.name .. entry.site
  if not listed[key] then
    name_counts[entry.name] = (name_counts[entry.name] or 0) + 1
    local name = entry.name .. (name_counts[entry.name] > 1 and " #" .. name_counts[entry.name] or "")
    local shown = { unpack(entry.parameters, (entry.skipped or 0) + 1) }
    listed[key] = { name = name, place = native.add_hook(entry.mod.name, entry.kind, name, entry.site, unpack(shown)) }
  end
  entry.place, entry.title = listed[key].place, listed[key].name
  by_name[entry.title] = entry
  return entry
end

--- The host holds its function from now on, and paths to what that holds start with its name.
---@param entry Entry
---@param is_a_modules boolean? If so, the module holds it.
---@return Entry
function entries.add(entry, is_a_modules)
  local root = entry.kind .. " " .. entries.describe(entry).title
  for _, group in ipairs({ entry.mod, entry.kind, entry.when or false, entry.owner or false, entry.source or false }) do
    if group then
      groups[group] = groups[group] or {}
      table.insert(groups[group], entry)
    end
  end
  roots_made = roots_made + 1
  if is_a_modules then return entry end
  entry.root = native.roots[root] and root .. " (" .. roots_made .. ")" or root
  native.roots[entry.root] = entry.body
  return entry
end

---@param entry Entry
function entries.retire(entry)
  if entry.root and not entry.is_retired then native.roots[entry.root] = nil end
  entry.is_retired = true
end

---@param group any
---@param is_wanted (fun(entry: Entry): any)?
---@return Entry[]
function entries.of(group, is_wanted)
  local living, wanted = {}, {}
  for _, entry in ipairs(groups[group] or living) do
    if not entry.is_retired then
      living[#living + 1], wanted[#wanted + 1] = entry, (not is_wanted or is_wanted(entry)) and entry or nil
    end
  end
  groups[group] = living[1] and living
  return wanted
end

---@param group any
---@param is_wanted (fun(entry: Entry): any)?
function entries.retire_all(group, is_wanted)
  for _, entry in ipairs(entries.of(group, is_wanted)) do entries.retire(entry) end
end

---@param name string
---@return Entry?
function entries.named(name) return by_name[name] end

--- What a scenario gave for the running call, by the parameters' names.
---@type table<string, any>
local given = {}

--- The names of its parameters. One that takes `...` most likely wraps another, and gets some more.
---@param entry Entry
---@return string[]
function entries.argument_names(entry)
  local names = { unpack(entry.parameters) }
  for _ = 1, getinfo(entry.body, "u").isvararg and EXTRA_ARGUMENTS or 0 do names[#names + 1] = "argument " .. #names end
  return names
end

--- A value for one of the running entry's parameters.
---@param name string
---@param of string? Its declared type.
---@param receiver Described?
---@return any
function entries.argument(name, of, receiver)
  if given[name] ~= nil then return given[name] end
  local wanted = { described = usage.describe(name), receiver = receiver, label = name, type = of, as = "argument" }
  wanted.owner = entries.running and entries.running.library
  return (guesses.value(wanted))
end

---@param entry Entry
---@param outer Entry?
---@param lent userdata[]
---@param began number
---@param ok boolean
---@return any ...
local function finish(entry, outer, lent, began, ok, ...)
  if not ok and entry.kind ~= "load" and native.instructions_run() - began > RUNAWAY_INSTRUCTIONS then
    runaways[entry.place] = true
  end
  for _, value in ipairs(lent) do native.end_value(value) end
  entries.running = outer
  if ok and entry.on_result then entry.on_result(entry, ...) end
  return ok, ...
end

--- Gives whether it ran to its end, and its results.
---@param entry Entry
---@param values table<string, any>?
---@return boolean
---@return any ...
function entries.call(entry, values)
  if runaways[entry.place] and not native.is_by_hand then return false end
  local outer, lent = entries.running, {}
  local function lend(value)
    lent[#lent + 1] = native.type_of_value(value) and value or nil
    return value
  end
  local step = {
    what = entry.mod.name .. "'s " .. (entry.kind == "load" and "start" or entry.kind .. " " .. entry.name),
    mod = entry.mod, place = entry.place, doubt = entry.doubt, is_any_time = true, site = entry.asked_at,
    frame = entry.asked_in,
  }
  entries.running, given = entry, values or {}
  return finish(entry, outer, lent, native.instructions_run(), steps.run(step, function()
    native.on_behalf_of(entry.site)
    if guesses.have_been_made then native.stand_in_used("earlier values") end
    local arguments = entry.arguments and entry.arguments(entry, lend) or { n = 0 }
    return native.call(entry.body, unpack(arguments, 1, arguments.n))
  end))
end

---@param entry Entry
local function call_through(entry)
  if entry.is_retired or entry.is_active and not entry.is_active() then return end
  entries.call(entry)
  clock.run_immediate()
end

--- In a search it goes on with other values for as long as they reach new code.
---@param entry Entry
---@param is_once boolean?
function entries.fire(entry, is_once)
  if not native.exercises() then return end
  if is_once then call_through(entry) else bursts.run(entry.place, nil, call_through, entry) end
end

return entries
