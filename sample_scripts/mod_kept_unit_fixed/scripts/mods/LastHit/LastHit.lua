local mod = get_mod("LastHit")

local victim = nil

mod:hook_safe("AttackReportManager", "add_attack_result", function(self, damage_profile, attacked_unit)
  victim = attacked_unit
end)

function mod.update(dt)
  if not (victim and Unit.alive(victim)) then
    victim = nil
  else
    mod.height = Unit.world_position(victim, 1).z
  end
end
