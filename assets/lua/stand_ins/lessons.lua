-- What a run learns of its made-up values from the comparisons and look-ups that they go into.
-- src/syntax/traces.rs has the scripts call these.

---@type Native
local native = ...
local name_of = native.stand_in_name

local lessons = {}

local MOST_OPTIONS = 96
local WEAK = { __mode = "k" }
local KINDS = { number = "number", string = "string", boolean = "flag", table = "table", ["function"] = "function" }

---@class Lesson
---@field options any[] What the value was held against.
---@field kinds string[] What it was taken for.
---@field seen table<any, true>
---@field tables table<table, true> Those whose keys have been read.
---@field by_turn table<integer, integer[]> How many options and kinds there were when each turn first asked.

---@type table<string, Lesson>, table<string, string>
local by_label, label_of_text = {}, {}

-- The host says.
---@type fun(value: any): boolean
function lessons.is_unit() return false end

---@param value any
---@return string?
local function label_of(value)
  if type(value) == "string" then return label_of_text[value] end
  return name_of(value) and getmetatable(value).label or nil
end

lessons.label_of = label_of

--- A string has no identity, so a made-up one is known by its text.
---@param text any
---@param label string
function lessons.note_made_up(text, label)
  if type(text) == "string" then label_of_text[text] = label end
end

---@param label string
---@return Lesson
local function lesson_of(label)
  by_label[label] = by_label[label]
    or { options = {}, kinds = {}, seen = {}, by_turn = {}, tables = setmetatable({}, WEAK) }
  return by_label[label]
end

---@param label string?
---@param kind string?
local function learn_kind(label, kind)
  if not label or not kind then return end
  local kinds = lesson_of(label).kinds
  for _, known in ipairs(kinds) do
    if known == kind then return end
  end
  kinds[#kinds + 1] = kind
end

--- A unit or a table might be handed back after its end, so only constants are kept.
---@param label string?
---@param value any
local function learn(label, value)
  if not label or value ~= value then return end
  local of = type(value)
  if of == "string" or of == "number" or of == "boolean" or name_of(value) and getmetatable(value).is_constant then
    local lesson = lesson_of(label)
    if not lesson.seen[value] and #lesson.options < MOST_OPTIONS then
      lesson.seen[value], lesson.options[#lesson.options + 1] = true, value
    end
  elseif of == "userdata" and lessons.is_unit(value) then
    learn_kind(label, "unit")
  end
end

--- A turn goes by what was known when it first asked, so that its value stays the same.
---@param label string
---@param turn integer?
---@return Lesson
---@return integer options
---@return integer kinds
function lessons.known(label, turn)
  local lesson = lesson_of(label)
  if not turn then return lesson, #lesson.options, #lesson.kinds end
  lesson.by_turn[turn] = lesson.by_turn[turn] or { #lesson.options, #lesson.kinds }
  return lesson, lesson.by_turn[turn][1], lesson.by_turn[turn][2]
end

--- For `string.find` and its like. The plain part of a pattern matches most patterns.
---@param text any
---@param pattern any
function lessons.note_search(text, pattern)
  local label = label_of(text)
  -- Our own Lua searches names too, and only ever for classes of letters.
  if label and type(pattern) == "string" and string.find(pattern, "%a%a%a") then
    learn(label, (pattern:gsub("%%[adlsuwx][*+-]?", "1"):gsub("%%(%p)", "%1"):gsub("[$^()*+?]", "")))
  end
end

local left
local traces = native.traces

function traces.left(value)
  left = value
  return value
end

function traces.equal(value)
  local other = left
  left = nil
  -- Most comparisons are of a script's own values, and some scripts make millions.
  if label_of_text[other] or type(other) == "table" then learn(label_of(other), value) end
  if label_of_text[value] or type(value) == "table" then learn(label_of(value), other) end
  return value
end

function traces.type(name)
  learn_kind(label_of(left), KINDS[name])
  left = nil
  return name
end

-- Lua cannot order a table and a number.
function traces.number(value)
  if type(value) ~= "table" or not name_of(value) then return value end
  native.stand_in_used(name_of(value) --[[@as string]])
  learn_kind(label_of(value), "number")
  return 1
end

---@param a any
---@param b any
---@return boolean
local function by_text(a, b) return tostring(a) < tostring(b) end

function traces.key(key, source)
  local label = (label_of_text[key] or type(key) == "table") and label_of(key)
  if not label or type(source) ~= "table" or name_of(source) then return key end
  local lesson = lesson_of(label)
  if not lesson.tables[source] and next(source) ~= nil then
    lesson.tables[source] = true
    local keys = {}
    for other in next, source do keys[#keys + 1] = (type(other) ~= "table" or name_of(other)) and other or nil end
    table.sort(keys, by_text)
    for _, other in ipairs(keys) do learn(label, other) end
  end
  return key
end

return lessons
