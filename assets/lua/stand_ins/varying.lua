-- Other values than the likeliest, taken from what the script compares a value with and does with it.
-- A label says which choice a value is, such as `breed.name`.

---@type Native, fun(name: string): any
local native, use = ...
local choices, lessons = use("choices"), use("/stand_ins/lessons")

local varying = {}

local NUMBERS = { 1, 0, 2, 0.5, 3, 10, 100, 1000, 0.05, -1 }
local TAKE_A_UNIT = { ALIVE = true, HEALTH_ALIVE = true, POSITION_LOOKUP = true, ScriptUnit = true, Unit = true }

---@generic T
---@param label string
---@param value T
---@return T
local function made_up(label, value)
  native.stand_in_used("value of " .. label)
  lessons.note_made_up(value, label)
  return value
end

---@param described Described
---@param label string
---@return number
local function number_for(described, label)
  -- Unlike a name or a flag, it changes within a turn.
  local cell = choices.is_free(label) and choices.cell_for(label) or choices.move
  if described.numbers[1] and choices.chance(cell, "compared " .. label, 0.6) then
    local step = choices.pick(cell, "side of " .. label, { 0, 1, -1 })
    return choices.pick(cell, label, described.numbers) + step
  end
  return choices.pick(cell, label, NUMBERS)
end

---@param label string
---@return Lesson
---@return integer options
---@return integer kinds
local function known(label) return lessons.known(label, not choices.is_free(label) and choices.turn or nil) end

--- What a value is, going by its use. That outweighs its name only where the run has seen it.
---@param described Described
---@param label string
---@param by_name string|false
---@return string|false
function varying.kind_of(described, label, by_name)
  if choices.is_tour then return by_name end
  local lesson, _, kinds = known(label)
  if kinds > 0 and not choices.mishap("untaught " .. label, 0.02) then
    if kinds == 1 then return lesson.kinds[1] end
    return choices.pick(choices.cell_for(label), "kind of " .. label, lesson.kinds, kinds)
  end
  -- A name may mislead, and a stand-in goes for most things.
  local is_doubtful = by_name and by_name ~= "flag" and label ~= "unit" and not described.shape
  if is_doubtful and choices.mishap("misnamed " .. label, 0.02) then return "table" end
  if by_name or described.shape then return by_name end
  for _, owner in ipairs(described.given_to) do
    if TAKE_A_UNIT[owner] then return "unit" end
  end
  return described.numbers[1] and "number" or described.words[1] and "string" or false
end

--- One of the constants that the value is held against, or nil.
---@param described Described
---@param label string
---@return any
local function option_for(described, label)
  local lesson, learned = known(label)
  if learned + #described.words == 0 then return nil end
  local cell = choices.cell_for(label)
  if not choices.chance(cell, "known " .. label, 0.8) then return nil end
  if learned == 0 or described.words[1] and choices.chance(cell, "spelled " .. label, 0.4) then
    return choices.pick(cell, label, described.words)
  end
  return choices.pick(cell, label, lesson.options, learned)
end

--- Gives nil where the likeliest value is to stay.
---@param described Described
---@param kind string|false|nil
---@param label string
---@return any
function varying.value(described, kind, label)
  if choices.is_tour then return nil end
  if kind == "flag" then return made_up(label, choices.chance(choices.cell_for(label), label, 0.5)) end
  if kind == "number" then return made_up(label, number_for(described, label)) end
  if kind and kind ~= "string" then return nil end
  local option = option_for(described, label)
  if option ~= nil then return made_up(label, option) end
  return kind and made_up(label, "some_" .. label:gsub("%W", "_")) or nil
end

--- Whether what a script tests before it uses is missing this time. A unit or a name is missing only in single calls,
--- since the hooks at a unit's end must get what those at its beginning got.
---@param described Described
---@param label string
---@param is_a_stand_in boolean
---@return boolean
function varying.is_missing(described, label, is_a_stand_in)
  if not described.is_guarded or choices.is_tour or not is_a_stand_in and not choices.variant then return false end
  local question = (is_a_stand_in and "missing " or "left out ") .. label
  -- What is only ever tested is as likely a flag.
  if not choices.mishap(question, not is_a_stand_in and 0.005 or described.shape and 0.04 or 0.35) then return false end
  native.withhold(described.name)
  return true
end

--- How many elements a list has. It is one on the tour.
---@param label string
---@return integer
function varying.length(label)
  local question = "length of " .. label
  return choices.pick(choices.cell_for(question), question, { 1, 1, 1, 2, 2, 3, 0 })
end

return varying
