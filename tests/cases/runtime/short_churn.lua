-- Too short for a scheduled collection, and with raycasts.
--! prints done; args --frames 35
local physics = Application.new_world():physics_world()
function update()
  local ray = physics:make_raycast("any") --! box-churn
end
function shutdown() print("done") end
