-- UE4SS's tables of constants, and its globals that do nothing which a script can see.

---@type Native, fun(name: string): any
local _, use = ...
local habits = use("habits")
local globals = habits.globals

--- A name's value is one more than the last, unless a hexadecimal number comes before it.
---@param text string
---@return table<string, integer>
local function counted(text)
  local values, value = {}, 0
  for word in text:gmatch("%S+") do
    if word:find("^0x") then value = tonumber(word) --[[@as integer]] else values[word], value = value, value + 1 end
  end
  return values
end

--- As that, but each is twice the last. A dash is a bit with no name.
---@param prefix string
---@param first integer
---@param text string
---@return table<string, integer>
local function bits(prefix, first, text)
  local values = {}
  for word in text:gmatch("%S+") do values[prefix .. word], first = word ~= "-" and first or nil, first * 2 end
  return values
end

-- Windows' virtual-key codes.
globals.Key = counted([[
  0x1 LEFT_MOUSE_BUTTON RIGHT_MOUSE_BUTTON CANCEL MIDDLE_MOUSE_BUTTON XBUTTON_ONE XBUTTON_TWO 0x8 BACKSPACE TAB
  0xC CLEAR RETURN 0x13 PAUSE CAPS_LOCK IME_KANA 0x15 IME_HANGUEL 0x15 IME_HANGUL IME_ON IME_JUNJA IME_FINAL IME_HANJA
  0x19 IME_KANJI IME_OFF ESCAPE IME_CONVERT IME_NONCONVERT IME_ACCEPT IME_MODECHANGE SPACE PAGE_UP PAGE_DOWN END HOME
  LEFT_ARROW UP_ARROW RIGHT_ARROW DOWN_ARROW SELECT PRINT EXECUTE PRINT_SCREEN INS DEL HELP
  ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE 0x41 A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
  LEFT_WIN RIGHT_WIN APPS 0x5F SLEEP NUM_ZERO NUM_ONE NUM_TWO NUM_THREE NUM_FOUR NUM_FIVE NUM_SIX NUM_SEVEN NUM_EIGHT
  NUM_NINE MULTIPLY ADD SEPARATOR SUBTRACT DECIMAL DIVIDE F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17
  F18 F19 F20 F21 F22 F23 F24 0x90 NUM_LOCK SCROLL_LOCK 0xA6 BROWSER_BACK BROWSER_FORWARD BROWSER_REFRESH BROWSER_STOP
  BROWSER_SEARCH BROWSER_FAVORITES BROWSER_HOME VOLUME_MUTE VOLUME_DOWN VOLUME_UP MEDIA_NEXT_TRACK MEDIA_PREV_TRACK
  MEDIA_STOP MEDIA_PLAY_PAUSE LAUNCH_MAIL LAUNCH_MEDIA_SELECT LAUNCH_APP1 LAUNCH_APP2 0xBA OEM_ONE OEM_PLUS OEM_COMMA
  OEM_MINUS OEM_PERIOD OEM_TWO OEM_THREE 0xDB OEM_FOUR OEM_FIVE OEM_SIX OEM_SEVEN OEM_EIGHT 0xE2 OEM_102
  0xE5 IME_PROCESS 0xE7 PACKET 0xF6 ATTN CRSEL EXSEL EREOF PLAY ZOOM 0xFD PA1 OEM_CLEAR]])
globals.ModifierKey = counted("0x10 SHIFT CONTROL ALT")

habits.key_names = {}
for _, keys in ipairs({ globals.Key, globals.ModifierKey }) do
  for name, code in pairs(keys) do habits.key_names[code] = name end
end

local flags = bits("RF_", 1, [[Public Standalone MarkAsNative Transactional ClassDefaultObject ArchetypeObject Transient
  MarkAsRootSet TagGarbageTemp NeedInitialization NeedLoad KeepForCooker NeedPostLoad NeedPostLoadSubobjects
  NewerVersionExists BeginDestroyed FinishDestroyed BeingRegenerated DefaultSubObject WasLoaded TextExportTransient
  LoadCompleted InheritableComponentTemplate DuplicateTransient StrongRefOnFrame Dynamic WillBeLoaded
  HasExternalPackage]])
flags.RF_NoFlags, flags.RF_NonPIEDuplicateTransient, flags.RF_AllFlags = 0, flags.RF_StrongRefOnFrame, 0x0FFFFFFF
local internal =
  bits("", 0x800000, "ReachableInCluster ClusterRoot Native Async AsyncLoading Unreachable PendingKill RootSet")
internal.None, internal.GarbageCollectionKeepFlags, internal.AllFlags = 0, 0x0E000000, 0x7F800000
globals.EObjectFlags, globals.EInternalObjectFlags = flags, internal

globals.EFindName = counted("FNAME_Find FNAME_Add FNAME_Replace_Not_Safe_For_Threading")
globals.EGameThreadMethod = counted("ProcessEvent EngineTick")
globals.EngineTickAvailable, globals.ProcessEventAvailable = true, true

-- Versions add to it, and a script only passes its entries on.
globals.PropertyTypes = setmetatable({}, { __index = function(types, name)
  types[name] = tostring(name)
  return types[name]
end })

globals.FPackageName = {
  IsShortPackageName = function(...) return not tostring((select(-1, ...))):find("/") end,
  IsValidLongPackageName = function(...) return tostring((select(-1, ...))):find("^/%w+/[^.:]+$") ~= nil end,
}

globals.UE4SS = { GetVersion = function() return 3, 0, 1 end }

local MAJOR, MINOR = 5, 1
globals.UnrealVersion = { GetMajor = function() return MAJOR end, GetMinor = function() return MINOR end }
for name, signs in pairs({ IsEqual = "=", IsAtLeast = ">=", IsAtMost = "<=", IsBelow = "<", IsAbove = ">" }) do
  -- It is called with a dot or a colon.
  globals.UnrealVersion[name] = function(...)
    local major, minor = select(-2, ...)
    local lead = (MAJOR - major) * 100 + MINOR - minor
    return signs:find(lead > 0 and ">" or lead < 0 and "<" or "=") ~= nil
  end
end

for name in ([[DumpAllObjects GenerateSDK GenerateLuaTypes GenerateUHTCompatibleHeaders DumpStaticMeshes DumpAllActors
  DumpUSMAP RegisterCustomProperty]]):gmatch("%S+") do
  globals[name] = function() end
end
function globals.CreateLogicModsDirectory() return true end
function globals.LoadExport() return 0 end
