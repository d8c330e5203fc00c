local mod = get_mod("TeamIcons")

local ICONS = "packages/ui/hud/team_icons"

function mod.on_game_state_changed(status, state_name)
  if state_name ~= "GameplayStateRun" then return end
  if status == "enter" then
    mod.load_id = Managers.package:load(ICONS, "TeamIcons")
  else
    mod.load_id = nil
  end
end
