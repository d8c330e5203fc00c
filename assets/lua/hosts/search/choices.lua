-- Whatever the game would decide. It is read from the run's tape, a cell for each move.

---@type Native
local native = ...

local choices = { tape = native.tape() }

-- The tour has no tape, and always takes the first option.
choices.is_tour = choices.tape[1] == nil

-- The cell of the running move, and that of the move which brought on the unit whose turn it is. What describes a
-- unit goes by the second, so that the hooks at its end see what those at its beginning saw.
choices.move = choices.tape[1] or 0
choices.turn = choices.move
-- That of the move which began the level.
choices.level = choices.move

---@param cell integer
---@param label string
---@return number
local function draw(cell, label) return cell == 0 and 0 or native.draw(cell, label) end

--- False on the tour.
---@param cell integer
---@param label string
---@param probability number
---@return boolean
function choices.chance(cell, label, probability) return draw(cell, label) >= 1 - probability end

---@generic T
---@param cell integer
---@param label string
---@param options T[]
---@param count integer? Only so many of the first options.
---@return T
function choices.pick(cell, label, options, count)
  return options[math.floor(draw(cell, label) * (count or #options)) + 1]
end

--- Each option draws for itself, so the winner stays the same when others come or go.
---@generic T: { name: string, weight: number }
---@param cell integer
---@param options T[]
---@return T
function choices.weighted(cell, options)
  local best, highest = options[1], -1
  for _, option in ipairs(options) do
    local score = draw(cell, option.name) ^ (1 / option.weight)
    if score > highest then best, highest = option, score end
  end
  return best
end

--- The choices of one call, where they are not the turn's: a cell for some labels, and one for all the others.
---@class Variant
---@field base integer
---@field cells table<string, integer>
---@field asked string[] The labels that the call came to, in order.
---@field was_asked table<string, true>

---@type Variant?
choices.variant = nil
-- Once a call has had values of its own, whatever follows rests on that guess.
choices.have_varied = false
-- While it is set, what is asked for describes the subject, and so stays the same for its whole turn.
choices.is_describing = false
---@type table<string, true>
local describes = {}

--- Whether a value is the running call's own, and not the turn's.
---@param label string
---@return boolean
function choices.is_free(label)
  if choices.is_describing then describes[label] = true end
  return choices.variant ~= nil and not describes[label]
end

--- The cell that decides a made-up value.
---@param label string
---@return integer
function choices.cell_for(label)
  local variant = choices.is_free(label) and choices.variant
  if not variant then return choices.turn end
  if not variant.was_asked[label] then variant.was_asked[label], variant.asked[#variant.asked + 1] = true, label end
  return variant.cells[label] or variant.base
end

--- For what ends most calls, such as a guard that fails. A call may pass a hundred, so each is rare until it is picked
--- to be changed.
---@param label string
---@param probability number
---@return boolean
function choices.mishap(label, probability)
  local cell = choices.cell_for(label)
  local is_picked = choices.variant and choices.variant.cells[label] == cell
  return choices.chance(cell, label, is_picked and 0.6 or probability)
end

return choices
