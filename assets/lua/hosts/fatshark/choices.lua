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
---@return T
function choices.pick(cell, label, options) return options[math.floor(draw(cell, label) * #options) + 1] end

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

return choices
