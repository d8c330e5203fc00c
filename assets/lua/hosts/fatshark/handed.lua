-- Functions that a mod hands to the game: in templates and widgets, as arguments, and to promises.

---@type Native, fun(name: string): any
local native, use = ...
local entries, game, stand_ins = use("entries"), use("game/level"), use("/stand_ins/guessing")
local bursts, families, steps = use("bursts"), use("families"), use("steps")
local pairs, words = use("/stand_ins/ordered"), use("words")

local handed = {}

local DEEPEST, DEEPEST_PUBLISHED = 5, 8
local ANSWERS = { next = true, catch = true }

---@type table<Site, table>
local by_site = {}
-- Each table that has been searched, with whether the game still has it.
---@type table<table, fun(): boolean>
local searched = setmetatable({}, { __mode = "k" })
-- Entries that are due once, oldest first.
---@type table[], table[]
local soon, answers = {}, {}

--- Each function in the source has one entry, for the latest closure of it.
---@param body function
---@param name string
---@param role string?
---@return table?
local function entry_for(body, name, role)
  local site, mod = native.site_of(body), steps.current and steps.current.mod
  if not mod or not native.is_a_mods(site) then return nil end
  local entry = by_site[site]
  if not entry then
    local line = native.debug.getinfo(body, "S").linedefined
    entry = entries.add({
      mod = mod, kind = "callback", name = name .. " (line " .. line .. ")", body = body, method = name, role = role,
    })
    by_site[site] = entry
  elseif entry.is_due or entry.role ~= role and (role or entry.role == "once") then
    return nil
  end
  entries.set_body(entry, body)
  return entry
end

--- The game forgets it with the object, or the unit, that the running hook is about.
---@return fun(): boolean
local function while_its_owner_lives()
  local hook = steps.current and steps.current.entry
  local life = hook and hook.family and families.life_of(hook.family)
  local unit = hook and hook.is_about_a_unit and game.subject.unit
  return function() return not (life and life.is_over) and (not unit or Unit.alive(unit)) end
end

--- A template often holds functions that only its others call.
---@param name string
---@return boolean
local function is_a_helper(name)
  return not words.has_one(name, "function func on init update destroy callback") and native.mods_call(name)
end

---@param value any
---@param name any
---@param depth integer
local function keep(value, name, depth)
  if type(value) == "function" then
    local entry = (depth == 1 or not is_a_helper(tostring(name))) and entry_for(value, tostring(name))
    if entry then entry.is_active = while_its_owner_lives() end
  elseif type(value) == "table" and depth <= DEEPEST and not getmetatable(value) then
    if searched[value] and searched[value]() or value == _G then return end
    searched[value] = while_its_owner_lives()
    local keys = {}
    for key, inner in next, value do
      local may_lead_on = type(inner) == "function" or type(inner) == "table"
      if may_lead_on and (type(key) == "string" or type(key) == "number") then keys[#keys + 1] = key end
    end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    for _, key in ipairs(keys) do keep(value[key], key, depth + 1) end
  end
end

--- A table on a mod's object is there for other mods to read. They call those of its functions that the mod does not.
---@param published table
---@param depth integer
---@param seen table<table, true>
function handed.publish(published, depth, seen)
  seen[published] = true
  for key, value in pairs(published) do
    if type(value) == "function" and depth > 0 and type(key) == "string" and not native.mods_call(key) then
      entry_for(value, key)
    elseif type(value) == "table" and depth < DEEPEST_PUBLISHED and not seen[value] and not getmetatable(value) then
      if not rawget(value, "__index") and value ~= _G then handed.publish(value, depth + 1, seen) end
    end
  end
end

---@param body function
---@param called table The metatable of the stand-in that was called with it.
local function call_once(body, called)
  local is_an_answer = ANSWERS[called.key]
  local entry = entry_for(body, is_an_answer and "answer" or "argument of " .. tostring(called.key), "once")
  if not entry then return end
  entry.is_due, entry.chain, entry.is_active = true, called.chain, not is_an_answer and while_its_owner_lives() or nil
  entry.request = is_an_answer and { site = native.here(), frame = native.frame() } or nil
  table.insert(is_an_answer and answers or soon, entry)
end

---@param value any
---@param key any
function stand_ins.on_stored(value, key) keep(value, key, 1) end

---@param called table
function stand_ins.on_called(called, ...)
  local is_cancelling = called.key and called.key:find("^cancel")
  for place = 1, select("#", ...) do
    local value = select(place, ...)
    if type(value) == "function" then
      call_once(value, called)
    elseif is_cancelling and stand_ins.name_of(value) and getmetatable(value).chain then
      getmetatable(value).chain.is_cancelled = true
    else
      keep(value, called.key, 1)
    end
  end
end

---@param due table[]
local function fire_all(due)
  for _, entry in ipairs(due) do
    entry.is_due = false
    local is_cancelled = entry.chain and entry.chain.is_cancelled
    if not is_cancelled and (not entry.is_active or entry.is_active()) then
      bursts.run(entry, 1, entries.fire, entry)
    end
  end
end

--- The game may have called these at once, so they run while the frame's temporaries are still good.
function handed.call_arguments()
  local due = soon
  soon = {}
  fire_all(due)
end

--- A promise knows nothing of who waits for it, so it answers whatever has become of them.
function handed.answer()
  local due = answers
  answers = {}
  fire_all(due)
end

return handed
