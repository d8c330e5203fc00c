local mod = get_mod("Banner")

local BANNER = "units/props/banner"

local banner, is_requested = nil, false

local function plant()
  local player_unit = Managers.player:local_player().player_unit
  if Unit.alive(player_unit) and not Unit.alive(banner) then
    banner = World.spawn_unit(Unit.world(player_unit), BANNER, Unit.world_position(player_unit, 0))
  end
end

mod:command("banner", "Plants a banner where you stand", function()
  if not is_requested then
    is_requested = true
    Managers.package:load(BANNER, "Banner", nil, true)
  end
  plant()
end)

function mod.on_game_state_changed(status)
  if status == "exit" and Unit.alive(banner) then
    World.destroy_unit(Unit.world(banner), banner)
    banner = nil
  end
end

function mod.on_unload()
  if is_requested then Managers.package:unload(BANNER, "Banner") end
end
