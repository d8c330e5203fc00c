local mod = get_mod("PingDistance")

local ping = nil

mod:hook_safe("PingSystem", "_handle_ping", function(self, pinged_unit)
  ping = POSITION_LOOKUP[pinged_unit]
end)

mod:hook_safe("IngameHud", "update", function(self, dt)
  local player_unit = Managers.player:local_player().player_unit
  if ping and ALIVE[player_unit] then
    mod.metres = Vector3.distance(POSITION_LOOKUP[player_unit], ping)
  end
end)
