---@meta
-- UE4SS's globals. For the game's own classes, add the `shared/types` folder that UE4SS generates.

--- No Lua value keeps it alive, and one that was not found is invalid and not nil.
---@class UObject
---@field [any] any
local UObject = {}

---@return boolean
function UObject:IsValid() end

---@return string
function UObject:GetFullName() end

---@return UObject
function UObject:GetClass() end

---@param class UObject|string
---@return boolean
function UObject:IsA(class) end

--- Its parameters point into the stack, so keep only what their `get` gives.
---@param name string
---@param before function
---@param after? function
---@return integer
---@return integer
function RegisterHook(name, before, after) end

---@param name string
---@param before integer
---@param after integer
function UnregisterHook(name, before, after) end

---@param class string
---@param callback fun(object: UObject): boolean?
function NotifyOnNewObject(class, callback) end

---@param name string
---@param callback function
function RegisterCustomEvent(name, callback) end

---@param name string
function UnregisterCustomEvent(name) end

---@param callback function
function RegisterLoadMapPreHook(callback) end

---@param callback function
function RegisterLoadMapPostHook(callback) end

---@param callback function
function RegisterInitGameStatePreHook(callback) end

---@param callback function
function RegisterInitGameStatePostHook(callback) end

---@param callback function
function RegisterBeginPlayPreHook(callback) end

---@param callback function
function RegisterBeginPlayPostHook(callback) end

---@param callback function
function RegisterEndPlayPreHook(callback) end

---@param callback function
function RegisterEndPlayPostHook(callback) end

---@param callback function
function RegisterProcessConsoleExecPreHook(callback) end

---@param callback function
function RegisterProcessConsoleExecPostHook(callback) end

---@param callback function
function RegisterCallFunctionByNameWithArgumentsPreHook(callback) end

---@param callback function
function RegisterCallFunctionByNameWithArgumentsPostHook(callback) end

---@param callback function
function RegisterULocalPlayerExecPreHook(callback) end

---@param callback function
function RegisterULocalPlayerExecPostHook(callback) end

---@param command string
---@param callback fun(line: string, words: string[], output: any): boolean?
function RegisterConsoleCommandHandler(command, callback) end

---@param command string
---@param callback fun(line: string, words: string[], output: any): boolean?
function RegisterConsoleCommandGlobalHandler(command, callback) end

--- The callback does not run on the game's thread.
---@param key integer
---@param modifiers_or_callback integer[]|function
---@param callback? function
function RegisterKeyBind(key, modifiers_or_callback, callback) end

--- The callback does not run on the game's thread.
---@param key integer
---@param modifiers_or_callback integer[]|function
---@param callback? function
function RegisterKeyBindAsync(key, modifiers_or_callback, callback) end

---@param key integer
---@param modifiers? integer[]
---@return boolean
function IsKeyBindRegistered(key, modifiers) end

---@param class string
---@return UObject
function FindFirstOf(class) end

---@param class string
---@return UObject[]?
function FindAllOf(class) end

---@param ... any
---@return UObject
function StaticFindObject(...) end

---@param ... any
---@return UObject
function FindObject(...) end

---@param ... any
---@return UObject[]
function FindObjects(...) end

---@param callback function
function ForEachUObject(callback) end

---@return UObject
function CreateInvalidObject() end

---@param class UObject
---@param outer UObject
---@param ... any
---@return UObject
function StaticConstructObject(class, outer, ...) end

--- Call it on the game's thread.
---@param path string
---@return UObject
---@return boolean was_found
---@return boolean was_loaded
function LoadAsset(path) end

---@param callback function
---@param method? integer
function ExecuteInGameThread(callback, method) end

--- The callback does not run on the game's thread.
---@param ms number
---@param callback function
function ExecuteWithDelay(ms, callback) end

---@param callback function
function ExecuteAsync(callback) end

--- It ends when the callback gives true.
---@param ms number
---@param callback fun(): boolean?
function LoopAsync(ms, callback) end

---@return any
function ExecuteInGameThreadWithDelay(...) end

---@return any
function RetriggerableExecuteInGameThreadWithDelay(...) end

---@return any
function LoopInGameThreadWithDelay(...) end

---@return any
function ExecuteInGameThreadAfterFrames(...) end

---@return any
function LoopInGameThreadAfterFrames(...) end

---@return any
function MakeActionHandle(...) end

---@return any
function CancelDelayedAction(...) end

---@return any
function ClearAllDelayedActions(...) end

---@return any
function PauseDelayedAction(...) end

---@return any
function UnpauseDelayedAction(...) end

---@return any
function ResetDelayedActionTimer(...) end

---@return any
function SetDelayedActionTimer(...) end

---@return any
function IsDelayedActionActive(...) end

---@return any
function IsDelayedActionPaused(...) end

---@return any
function IsValidDelayedActionHandle(...) end

---@return any
function GetDelayedActionRate(...) end

---@return any
function GetDelayedActionTimeElapsed(...) end

---@return any
function GetDelayedActionTimeRemaining(...) end

---@return any
function FName(...) end

---@return any
function FText(...) end

---@return any
function FString(...) end

---@return any
function FAnsiString(...) end

---@return any
function FUtf8String(...) end

---@return any
function IterateGameDirectories(...) end

---@return any
function CreateLogicModsDirectory(...) end

---@return any
function LoadExport(...) end

---@return any
function RestartMod(...) end

---@return any
function RestartCurrentMod(...) end

---@return any
function UninstallMod(...) end

---@return any
function UninstallCurrentMod(...) end

---@return any
function GetCurrentThreadId(...) end

---@return any
function GetGameThreadId(...) end

---@return any
function GetMainModThreadId(...) end

---@return any
function GetAsyncThreadId(...) end

---@return any
function IsInGameThread(...) end

---@return any
function IsInMainModThread(...) end

---@return any
function IsInAsyncThread(...) end

---@return any
function RegisterCustomProperty(...) end

---@return any
function DumpAllObjects(...) end

---@return any
function GenerateSDK(...) end

---@return any
function GenerateLuaTypes(...) end

---@return any
function GenerateUHTCompatibleHeaders(...) end

---@return any
function DumpStaticMeshes(...) end

---@return any
function DumpAllActors(...) end

---@return any
function DumpUSMAP(...) end

---@type any
Key = {}

---@type any
ModifierKey = {}

---@type any
ModRef = {}

---@type any
UE4SS = {}

---@type any
UnrealVersion = {}

---@type any
FPackageName = {}

---@type any
PropertyTypes = {}

---@type any
EObjectFlags = {}

---@type any
EInternalObjectFlags = {}

---@type any
EFindName = {}

---@type any
EGameThreadMethod = {}

---@type any
NAME_None = {}

---@type any
EngineTickAvailable = {}

---@type any
ProcessEventAvailable = {}
