-- Runaway script
-- A plain Lua error, and then a loop that never ends.
--
-- The error in frame 30 ends only that update: press Space to go on. In frame 90 the search for a
-- free seat finds none, and is stopped after a second. The frames before it can still be inspected.

local seats, frame = { false, false, false }, 0

local function free_seat()
  local seat = 1
  while seats[seat] do seat = seat % #seats + 1 end
  return seat
end

function update(dt)
  frame = frame + 1
  if frame == 30 then
    print("hello, " .. seats.host.name)
  elseif frame >= 45 and frame % 15 == 0 then
    local seat = free_seat()
    seats[seat] = true
    print("a guest takes seat " .. seat)
  end
end
