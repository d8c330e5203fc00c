-- Our `UEHelpers`, for a mod that has none at hand. It keeps nothing, so each call gives what is there now.

---@type Native, fun(name: string): any
local _, use = ...
local habits, objects = use("habits"), use("objects")
local globals = habits.globals

local helpers = { GetUEHelpersVersion = function() return 3 end }

for name, class in pairs({
  GetEngine = "Engine", GetGameInstance = "GameInstance", GetGameViewportClient = "GameViewportClient",
  GetPlayerController = "PlayerController", GetPlayer = "Pawn", GetWorld = "World", GetPersistentLevel = "Level",
  GetGameModeBase = "GameModeBase", GetGameStateBase = "GameStateBase", GetWorldSettings = "WorldSettings",
  GetWorldContextObject = "PlayerController",
}) do
  helpers[name] = function() return objects.instance(class) or habits.nothing(class) end
end

for _, name in ipairs({
  "GameplayStatics", "KismetSystemLibrary", "KismetMathLibrary", "KismetStringLibrary", "KismetTextLibrary",
  "GameMapsSettings",
}) do
  helpers["Get" .. name] = function() return globals.StaticFindObject("/Script/Engine.Default__" .. name) end
end

function helpers.GetAllPlayerStates() return { objects.instance("PlayerState") } end
function helpers.GetAllPlayers() return { objects.instance("Pawn") } end
function helpers.GetActorFromHitResult() return objects.instance("Actor") or habits.nothing("Actor") end
function helpers.FindFName(name) return globals.FName(name) end
helpers.AddFName, helpers.FindOrAddFName = helpers.FindFName, helpers.FindFName

return helpers
