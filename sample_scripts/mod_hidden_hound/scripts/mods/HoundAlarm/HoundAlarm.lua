local mod = get_mod("HoundAlarm")

local WARNING_SECONDS = 10

local hound = nil
local waited = 0

---@param unit userdata
---@param breed { name: string }
mod:hook_safe("MinionPerceptionExtension", "init", function(_, _, unit, breed)
  if breed.name == "chaos_hound" then
    hound, waited = unit, 0
  end
end)

---@param dt number
function mod.update(dt)
  waited = waited + dt
  if hound and waited > WARNING_SECONDS then
    mod:echo("A hound lurks at %s", Unit.world_position(hound, 1))
    hound = nil
  end
end
