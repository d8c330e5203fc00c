-- The waypoint mod, corrected: it asks for the pawn each time, and adds its hook once.
local UEHelpers = require("UEHelpers")

local waypoint

RegisterHook("/Script/Engine.Character:Jump", function()
  print("Jumped\n")
end)

RegisterKeyBind(Key.F5, function()
  ExecuteInGameThread(function()
    local pawn = UEHelpers.GetPlayer()
    if not pawn:IsValid() then return end
    waypoint = pawn:K2_GetActorLocation()
    local hud = UEHelpers.GetPlayerController().MyHUD
    hud.WaypointColor.A = 1
    hud:ShowIcon(LoadAsset("/Game/UI/T_Waypoint"), waypoint)
  end)
end)
