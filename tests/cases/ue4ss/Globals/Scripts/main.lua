-- Each name that UE4SS's Lua docs give as a global.
local names = [[CreateInvalidObject DumpAllActors DumpAllObjects DumpStaticMeshes DumpUSMAP ExecuteAsync
  ExecuteInGameThread ExecuteWithDelay FindAllOf FindFirstOf FindObject FindObjects FName ForEachUObject FText
  GenerateLuaTypes GenerateSDK GenerateUHTCompatibleHeaders GetAsyncThreadId GetCurrentThreadId GetGameThreadId
  GetMainModThreadId IsInAsyncThread IsInGameThread IsInMainModThread IsKeyBindRegistered IterateGameDirectories
  LoadAsset LoadExport LoopAsync RestartCurrentMod UninstallCurrentMod RestartMod UninstallMod NotifyOnNewObject
  RegisterBeginPlayPostHook RegisterBeginPlayPreHook RegisterCallFunctionByNameWithArgumentsPostHook
  RegisterCallFunctionByNameWithArgumentsPreHook RegisterConsoleCommandGlobalHandler RegisterConsoleCommandHandler
  RegisterCustomEvent RegisterCustomProperty RegisterHook RegisterInitGameStatePostHook RegisterInitGameStatePreHook
  RegisterKeyBind RegisterProcessConsoleExecPostHook RegisterProcessConsoleExecPreHook RegisterULocalPlayerExecPostHook
  RegisterULocalPlayerExecPreHook RegisterLoadMapPreHook RegisterLoadMapPostHook StaticConstructObject
  StaticFindObject UnregisterHook ExecuteInGameThreadWithDelay RetriggerableExecuteInGameThreadWithDelay
  ExecuteInGameThreadAfterFrames LoopInGameThreadWithDelay LoopInGameThreadAfterFrames MakeActionHandle
  CancelDelayedAction PauseDelayedAction UnpauseDelayedAction ResetDelayedActionTimer SetDelayedActionTimer
  ClearAllDelayedActions IsValidDelayedActionHandle IsDelayedActionActive IsDelayedActionPaused GetDelayedActionRate
  GetDelayedActionTimeRemaining GetDelayedActionTimeElapsed EFindName EGameThreadMethod EInternalObjectFlags
  EObjectFlags Key ModifierKey PropertyTypes ModRef UE4SS UnrealVersion FString NAME_None]]
for name in names:gmatch("%S+") do assert(rawget(_G, name) ~= nil, name) end
assert(rawget(_G, "UE") == nil and rawget(_G, "Unit") == nil)
print(_VERSION, Key.F5, require("UEHelpers").GetWorld():IsValid()) --! prints Lua 5.4	116	true
--! args --runs 1
