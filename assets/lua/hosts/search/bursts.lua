-- Calls a function again and again with other made-up values, for as long as that reaches new code. A call that does
-- is kept, and later ones change a few of its choices.

---@type Native, fun(name: string): any
local native, use = ...
local choices = use("choices")

local bursts = {}

local CELLS = 2 ^ 24
-- It gives up after so many calls that reach nothing new, and after more for each that did and for each choice.
local PATIENCE, PATIENCE_FOR_EACH = 6, 5
-- The seconds between calls, so that a script's own delays run out.
local PAUSES = { 0, 0.02, 0.02, 0.1, 0.3, 1, 6 }
local MOST_IN_A_FRAME = 60
-- In `native.work`, as much as a call that reaches nothing new may cost before it counts as several.
local FAIR_COST = 400
local RUNAWAY_COST = 10000
-- The game makes one call where this makes many, so they must not fill the buffer.
local MOST_TEMP_BYTES = 200000

--- In the other runs every value stays the same for a whole turn, so what they find rests on fewer guesses.
bursts.are_on = choices.chance(choices.move, "bursts", 0.7)
--- Until something has ended, it is not known which values describe a unit and must stay as they are.
bursts.are_due = false

--- Lets so many seconds pass. The host says how.
---@type fun(seconds: number)
function bursts.skip() end

---@class Progress
---@field kept Variant[]
---@field choices integer The most that a call has come to.
---@field misses integer
---@field rest integer How many calls are still to be left out.

---@type table<any, Progress>
local by_key, count = {}, 0

---@return number
local function random()
  count = count + 1
  return native.draw(choices.move, "burst " .. count)
end

---@param most integer
---@return integer
local function up_to(most) return math.floor(random() * most) + 1 end

--- What a call asked for last is likeliest to be what stopped it.
---@param kept Variant[]
---@return Variant
local function next_variant(kept)
  if not kept[1] or random() < 0.15 then return { base = up_to(CELLS), cells = {}, asked = {}, was_asked = {} } end
  local parent, cells = kept[math.ceil(math.sqrt(random()) * #kept)] or kept[1], {}
  for label, cell in next, parent.cells do cells[label] = cell end
  for _ = 1, up_to(1 + math.ceil(#parent.asked / 16)) do
    local label = parent.asked[math.ceil(math.sqrt(random()) * #parent.asked)]
    if label then cells[label] = up_to(CELLS) end
  end
  return { base = parent.base, cells = cells, asked = {}, was_asked = {} }
end

--- One that costs much and reaches nothing new is left out for a while.
---@param progress Progress
---@param call function
---@return boolean has_gained
local function weigh(progress, call, ...)
  local blocks, uses = native.blocks_run, native.work
  call(...)
  local has_gained = native.blocks_run > blocks
  progress.rest = has_gained and 0 or math.floor((native.work - uses) / FAIR_COST)
  progress.misses = has_gained and 0 or progress.misses + 1 + progress.rest
  return has_gained
end

---@param progress Progress
---@param call function
---@return boolean has_choices
local function try(progress, call, ...)
  local variant = next_variant(progress.kept)
  choices.variant = variant
  bursts.skip(PAUSES[up_to(#PAUSES)])
  local has_gained = weigh(progress, call, ...)
  choices.variant = nil
  if not variant.asked[1] then return false end
  choices.have_varied, progress.choices = true, math.max(progress.choices, #variant.asked)
  if has_gained or not progress.kept[1] then progress.kept[#progress.kept + 1] = variant end
  return true
end

---@param key any
---@return Progress
local function progress_of(key)
  by_key[key] = by_key[key] or { kept = {}, misses = 0, rest = 0, choices = 0 }
  return by_key[key]
end

--- Makes one call with the turn's values, unless the last was so long that it had to be cut short.
---@param key any
---@param call function
function bursts.run_once(key, call, ...)
  local progress = progress_of(key)
  if progress.rest < RUNAWAY_COST / FAIR_COST then weigh(progress, call, ...) end
end

---@param key any Tells it from other calls.
---@param most integer? How often it may be made. With 1 it is never left out.
---@param call function
function bursts.run(key, most, call, ...)
  local progress = progress_of(key)
  if progress.rest > 0 and most ~= 1 then
    progress.rest = progress.rest - 1
  elseif not (bursts.are_on and bursts.are_due) then
    weigh(progress, call, ...)
    progress.misses = 0
  else
    for _ = 1, most or MOST_IN_A_FRAME do
      local has_choices = try(progress, call, ...)
      local is_spent = progress.misses > PATIENCE + PATIENCE_FOR_EACH * #progress.kept + progress.choices
      if not has_choices or is_spent or Script.temp_byte_count() > MOST_TEMP_BYTES then return end
    end
  end
end

return bursts
