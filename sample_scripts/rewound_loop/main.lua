-- Kept across a rewind
-- One pass of a loop keeps a vector, and a later pass reads it.
--
-- Play until it stops. Then press "Go there" at Made, Kept and Ended, and watch i in Variables:
-- each takes you to that very pass. Mend it by keeping nearest.spot in a Vector3Box.

local nearest = {}
local frame = 0

local function spot_of(i)
  local away = i == 7 and 40 - frame or 20 + i
  local spot = Vector3(away, i, 0)
  return spot
end

local function sweep(origin)
  for i = 1, 20 do
    local mark = Script.temp_byte_count()
    local spot = spot_of(i)
    local distance = Vector3.distance(origin, spot)
    if distance < 13 then
      nearest.spot = spot
    end
    if i == 12 and nearest.spot then
      local aim = nearest.spot - origin
      print("aiming along", aim)
    end
    Script.set_temp_byte_count(mark)
  end
end

function update()
  frame = frame + 1
  nearest.spot = nil
  sweep(Vector3.zero())
end
