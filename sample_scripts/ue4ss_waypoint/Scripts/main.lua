-- A UE4SS mod outlives a map
-- A waypoint mod keeps the player's pawn, and adds its hook again at each spawn.
--
-- Tenure plays the game: it presses the keys, respawns the player and changes the map.
-- The Hooks view shows the same hook added more than once, and Handles shows each pawn's end.
local UEHelpers = require("UEHelpers")

local pawn, waypoint

RegisterHook("/Script/Engine.PlayerController:ClientRestart", function(context)
  pawn = pawn or context:get().Pawn
  RegisterHook("/Script/Engine.Character:Jump", function()
    print("Jumped\n")
  end)
end)

RegisterKeyBind(Key.F5, function()
  ExecuteInGameThread(function()
    if not pawn then return end
    waypoint = pawn:K2_GetActorLocation()
    local hud = UEHelpers.GetPlayerController().MyHUD
    hud.WaypointColor.A = 1
    hud:ShowIcon(LoadAsset("/Game/UI/T_Waypoint"), waypoint)
  end)
end)
