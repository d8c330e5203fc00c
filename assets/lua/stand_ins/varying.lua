-- Other values than the likeliest, taken from what the script compares a name with and does with it.

---@type Native, fun(name: string): any
local native, use = ...
local choices = use("choices")

local varying = {}

local NUMBERS = { 1, 0, 2, 0.5, 10, 100 }
local TAKE_A_UNIT = { ALIVE = true, HEALTH_ALIVE = true, POSITION_LOOKUP = true, ScriptUnit = true, Unit = true }

--- A parameter and the field that keeps it are one choice.
---@param name string
---@return string
local function label_of(name) return (name:gsub("^_+", "")) end

---@generic T
---@param name string
---@param value T
---@return T
local function made_up(name, value)
  native.stand_in_used("value of " .. name)
  return value
end

---@param described Described
---@return number
local function number_for(described)
  local cell, label = choices.move, label_of(described.name)
  if described.numbers[1] and choices.chance(cell, "compared " .. label, 0.6) then
    local step = choices.pick(cell, "side of " .. label, { 0, 1, -1 })
    return choices.pick(cell, label, described.numbers) + step
  end
  return choices.pick(cell, label, NUMBERS)
end

--- What a name is, going by its use, where the name itself does not say.
---@param described Described
---@return string?
function varying.kind_of(described)
  if choices.is_tour or described.shape then return nil end
  for _, owner in ipairs(described.given_to) do
    if TAKE_A_UNIT[owner] then return "unit" end
  end
  return described.numbers[1] and "number" or described.words[1] and "string" or nil
end

--- Gives nil where the likeliest value is to stay.
---@param described Described
---@param kind string|false|nil
---@return any
function varying.value(described, kind)
  if choices.is_tour then return nil end
  local name, label = described.name, label_of(described.name)
  if kind == "flag" then
    return made_up(name, choices.chance(choices.turn, label, 0.5))
  elseif kind == "number" then
    return made_up(name, number_for(described))
  elseif kind == "string" and described.words[1] and choices.chance(choices.turn, "known " .. label, 0.8) then
    return made_up(name, choices.pick(choices.turn, label, described.words))
  end
end

--- Whether what a script tests before it uses is missing this time.
---@param described Described
---@return boolean
function varying.is_missing(described)
  local label = "missing " .. label_of(described.name)
  return described.is_guarded and choices.chance(choices.turn, label, described.shape and 0.1 or 0.35)
    and made_up(described.name, true)
end

---@param described Described
---@return boolean
function varying.has_element(described)
  return choices.chance(choices.turn, "length of " .. label_of(described.name), 0.8)
end

return varying
