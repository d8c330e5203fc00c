-- Full buffer
-- A crowd grows until its vectors no longer fit in one frame.
--
-- Watch Temp buffer climb to its capacity. The lines that filled it are ranked under the chart.
-- Mend it by rewinding with Script.set_temp_byte_count at the end of each walker's turn.

local walkers = {}

local function keep_apart(walker)
  local here = walker:unbox()
  local push = Vector3.zero()
  for _, other in ipairs(walkers) do
    local away = here - other:unbox()
    push = push + Vector3.normalize(away)
  end
  walker:store(here + push * 0.001)
end

function update(dt)
  if #walkers < 140 then
    walkers[#walkers + 1] = Vector3Box(math.random() * 20, math.random() * 20, 0)
  end
  for _, walker in ipairs(walkers) do
    keep_apart(walker)
  end
end
