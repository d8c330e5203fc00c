-- Makes up a member, a result or an argument: of its declared type, or else as its use and its name suggest.

---@type Native, fun(name: string): any
local native, use = ...
local choices, classes, habits, names = use("choices"), use("classes"), use("habits"), use("names")
local objects, stand_ins, structs, varying = use("objects"), use("stand_ins"), use("structs"), use("/stand_ins/varying")
local lessons = use("/stand_ins/lessons")

--- Scripts keep what they are given, so from the first guess on any error may come of one.
local guesses = { have_been_made = false }

---@class Wanted
---@field described Described
---@field receiver? Described The variable that takes it.
---@field label string The choice that it is.
---@field type? string As it is declared.
---@field owner? Members
---@field as "property"|"result"|"argument"
---@field is_new? boolean Whether the call makes it.
---@field must_be_there? boolean

local BY_METHOD = {}
for kind, methods in pairs({
  text = "ToString", string = "find match gmatch gsub sub lower upper len format byte",
  list = "ForEach GetArrayNum Num Length GetRef ToTable",
  object = "GetFullName GetClass GetAddress GetOuter GetWorld IsA Cast K2_GetActorLocation K2_DestroyActor IsValid",
}) do
  for method in methods:gmatch("%S+") do BY_METHOD[method] = kind end
end
-- It may be how often a loop goes round.
local LARGEST_NUMBER = 100
local IS_PLAIN = names.set_of("flag number text string")
local OF_A_LIBRARY = { flag = "flag", number = "number", text = "string", string = "string", list = "list" }
local IS_NO_TEXT = { None = true, [""] = true }
local IS_A_NUMBER = names.set_of("number integer float double int int8 int16 int32 int64 uint8 uint16 uint32 uint64")
local IS_TEXT = names.set_of("string FString FName FText")
--- The game has one of each, whoever is asked for it.
local IS_SINGLE = names.set_of([[World PlayerController Pawn HUD Engine GameViewportClient GameInstance GameModeBase
  GameStateBase PlayerState LocalPlayer Level CheatManager PlayerCameraManager Subsystem]])

---@param of string
---@return string? kind
---@return string? class Or the type of a list's elements.
local function kind_of_type(of)
  local template, inner = of:match("^(%w+)<(.*)>$")
  if template == "TArray" or template == "TSet" or template == "TMap" then return "list", inner:match("[^%s,]*$") end
  if template == "TObjectPtr" then return "object", inner end
  if template == "TSubclassOf" then return "object", "Class" end
  if of == "bool" or of == "boolean" then return "flag" end
  if IS_A_NUMBER[of] or of:find("^E%u") or template == "TEnumAsByte" then return "number" end
  if IS_TEXT[of] then return "text" end
  if of:find("^[AU]%u[%w_]*$") or of:find("_C$") then return "object", of end
  return of:find("^F%u%w*$") and not of:find("Delegate") and not of:find("^FOn%u") and of or "stand-in"
end

---@param wanted Wanted
---@return string? kind
---@return string? class
local function kind_of(wanted)
  if wanted.type then return kind_of_type(wanted.type) end
  local described, used = wanted.described, wanted.receiver or wanted.described
  local kind, class = names.kind_of(described.name)
  if not kind and wanted.receiver then kind, class = names.kind_of(used.name) end
  local by_method, shape = BY_METHOD[used.method], used.shape
  if by_method == "object" then by_method = (not kind or IS_PLAIN[kind] and kind ~= "text") and "object" or nil end
  if by_method then return by_method end
  if shape == "number" and not structs.fields[kind] then return "number" end
  if shape == "list" and kind ~= "text" then return "list" end
  if shape == "object" and IS_PLAIN[kind] then return nil end
  if kind then return kind, class end
  return used.numbers[1] and "number" or used.words[1] and "text" or nil
end

---@param class string?
---@param wanted Wanted
---@return userdata?
local function object_for(class, wanted)
  local owner, record = objects.by_id(wanted.owner and wanted.owner.id)
  local name, role = wanted.described.name, class and classes.role_of(class)
  local kept_by = record and record.lifespan == "part" and objects.by_id(record.owner)
  if kept_by and (role == "pawn" or role == "actor") and name:find("Own") then return kept_by end
  if class and classes.bare(class) == "Class" then return native.class_object(name) end
  if not wanted.is_new and class and (IS_SINGLE[classes.bare(class)] or not owner) then
    return objects.instance(class)
  end
  local is_a_part = record and not record.is_static and role ~= "actor" and role ~= "pawn"
  local lifespan = is_a_part and "part" or role == "lasting" and "forever" or role == "asset" and "loaded" or "actor"
  if not is_a_part and role ~= "lasting" and objects.state == "loading" then return nil end
  local object, made = objects.make(class or name, lifespan, is_a_part and owner or nil)
  made.is_the_games, made.depth = not wanted.is_new, wanted.owner and wanted.owner.depth + 1 or 0
  if not role or role == "asset" and not wanted.is_new then
    native.doubt(object, name .. " goes with " .. (is_a_part and "its owner" or "its map"))
  end
  return object
end

---@param name string
---@param wanted Wanted
---@return any
local function struct_for(name, wanted)
  if wanted.as == "result" and not habits.has_struct_results then
    return structs.fields[name] and name ~= "FHitResult" and structs.as_table(name) or nil
  end
  local owner = wanted.as == "property" and wanted.owner and objects.by_id(wanted.owner.id) or nil
  local struct = structs.new(name, owner, wanted.as ~= "result" and wanted.described.name or nil)
  return name:find("Color") and struct or structs.fill(struct, 1, 1, 1)
end

---@param kind string
---@param wanted Wanted
---@return any
local function plain_for(kind, wanted)
  local described, label = wanted.receiver or wanted.described, wanted.label
  -- Most flags are guards, and a call has to pass many in a row.
  if kind == "flag" then return names.is_negative(wanted.described.name) == choices.mishap(label, 0.2) end
  if kind == "number" then
    local is_as_compared = described.numbers[1] and choices.chance(choices.cell_for("numbers"), "as compared", 0.3)
    local number = is_as_compared and described.numbers[1] or varying.value(described, kind, label) or 1
    return described.numbers[1] and number or math.min(number, LARGEST_NUMBER)
  end
  local text = guesses.text(described, label, described.words[1] or wanted.described.name)
  return kind == "text" and habits.text(text) or text
end

--- In a search it may be one that the scripts compare it with, or look for in it.
---@param described Described
---@param label string
---@param likeliest string
---@return string
function guesses.text(described, label, likeliest)
  local other = varying.value(described, nil, label)
  local is_new = IS_NO_TEXT[likeliest] or choices.chance(choices.cell_for(label), "new " .. label, 0.3)
  local text = type(other) == "string" and other or is_new and "Some" .. label:gsub("%W", "") or likeliest
  lessons.note_made_up(text, label)
  return text
end

--- Whether the game has none this time. It is asked only where a script tests for that.
---@param wanted Wanted
---@return boolean
function guesses.is_missing(wanted)
  local used = wanted.receiver or wanted.described
  if wanted.owner and wanted.owner.depth >= stand_ins.DEEPEST and used.is_guarded then return true end
  -- UE4SS's invalid object has members too.
  local is_tested = used.method == "IsValid" and not habits.has_struct_results
  if choices.is_tour or not (is_tested or used.is_guarded and not wanted.must_be_there) then return false end
  return choices.mishap("missing " .. wanted.label, 0.04)
end

--- Gives the value, and whether it is one to give again.
---@param wanted Wanted
---@param earlier any What it gave before.
---@return any
---@return boolean?
function guesses.value(wanted, earlier)
  native.work, guesses.have_been_made = native.work + 1, true
  native.stand_in_used(wanted.label)
  local kind, class = kind_of(wanted)
  local used = wanted.receiver or wanted.described
  if wanted.owner and wanted.owner.is_a_librarys then kind = OF_A_LIBRARY[kind] end
  kind = kind or varying.kind_of(used, wanted.label, false)
  if IS_PLAIN[kind] then return plain_for(kind, wanted) end
  if guesses.is_missing(wanted) then
    native.withhold(used.name)
    return not (wanted.owner and wanted.owner.is_a_librarys) and habits.nothing(wanted.label) or nil
  end
  local learned = not kind and varying.value(used, nil, wanted.label)
  if learned then return learned end
  if earlier ~= nil then return earlier, true end
  if kind == "object" then
    local object = object_for(class, wanted)
    return object or habits.nothing(wanted.label), object ~= nil
  end
  local struct = kind and kind:find("^F%u") and struct_for(kind, wanted)
  if struct then return struct, wanted.as == "property" end
  local stand_in = stand_ins.new(wanted.label, wanted.owner, wanted.described.name)
  local known = getmetatable(stand_in)
  known.element, known.class = kind == "list" and class or nil, wanted.type
  return stand_in, true
end

--- What a name alone says.
---@param name string
---@return Described
function guesses.named(name) return { name = name, words = {}, numbers = {}, given_to = {}, is_guarded = false } end

--- For a stand-in that the engine cannot take.
---@param of string
---@return any
function guesses.of_type(of)
  if of == "string" or IS_TEXT[of] then return "text" end
  if of == "class" then return native.class_object("Actor") end
  local kind = kind_of_type(of)
  if kind == "object" then return objects.instance("Actor") end
  return kind == "number" and 1 or kind == "flag" or structs.fields[of] and structs.new(of) or nil
end

return guesses
