-- UE4SS's globals that find, make and load objects.

---@type Native, fun(name: string): any
local native, use = ...
local choices, classes, habits, objects = use("choices"), use("classes"), use("habits"), use("objects")
local stand_ins, threads, usage = use("stand_ins"), use("threads"), use("/stand_ins/usage")
local varying = use("/stand_ins/varying")
local globals, new_name, new_string, new_text = habits.globals, UE.FName, UE.FString, UE.FText

local MARK_AS_ROOT_SET = 0x80

---@param value any
---@return string
local function text_of(value)
  local record = objects.record_of(value)
  return record and record.class or tostring(value)
end

--- In a search, what a script is ready to miss is sometimes not there.
---@param finder string
---@param name string
---@return boolean
local function is_missing(finder, name)
  if choices.is_tour then return false end
  local facts = usage.of_call(finder)
  local used = facts.receivers[1] or facts.key
  if not (used.is_guarded or used.method == "IsValid") or not choices.mishap("no " .. name, 0.03) then return false end
  native.stand_in_used("absence of " .. name)
  return true
end

function globals.CreateInvalidObject() return habits.nothing("what CreateInvalidObject gave") end

function globals.FindFirstOf(class)
  class = text_of(class)
  return not is_missing("FindFirstOf", class) and objects.instance(class) or habits.nothing(class)
end

function globals.FindAllOf(class)
  class = text_of(class)
  local all, role = {}, classes.role_of(class)
  local count = (role == "lasting" or role == "world") and 1 or math.max(varying.length(class), 1)
  for place = 1, is_missing("FindAllOf", class) and 0 or count do all[place] = objects.instance(class, place) end
  if not all[1] then
    native.stand_in_used("absence of " .. class)
    native.withhold((usage.of_call("FindAllOf").receivers[1] or { name = class }).name)
  end
  return all[1] and all or nil
end

---@type table<string, integer>
local by_path = {}

---@param path string
---@return userdata?
local function find_path(path)
  local name = classes.in_path(path)
  if path:find("/Script/") and not name:find("^Default__") and not path:find(":") then
    return native.class_object(name)
  elseif path:find("PersistentLevel") then
    return objects.instance((path:match("([^.:]*)$"):gsub("_%d+$", "")))
  end
  local earlier = objects.by_id(by_path[path])
  if earlier then return earlier end
  -- What is in the engine's code or came with it stays.
  local is_native = path:find("/Script/") or path:find("^/Engine/")
  local object, record = objects.make((name:gsub("^Default__", "")), is_native and "forever" or "loaded", nil, name)
  by_path[path], record.path, record.is_static = record.id, path, name:find("^Default__") or name:find("_C$")
  native.doubt(object, "only its map holds " .. name)
  return object
end

function globals.StaticFindObject(first, _, name)
  local path = tostring(type(first) == "string" and first or name)
  local may_be_absent = not path:find("/Script/")
  return not (may_be_absent and is_missing("StaticFindObject", path)) and find_path(path) or habits.nothing(path)
end

function globals.FindObject(class, name, path)
  if type(path) == "string" then return globals.StaticFindObject(path) end
  if class == nil or text_of(class):find("Class$") then return native.class_object(text_of(name)) end
  return globals.FindFirstOf(class)
end

function globals.FindObjects(_, class, name) return globals.FindAllOf(class or name) or {} end

function globals.ForEachUObject(visit)
  for place, class in ipairs({ "GameInstance", "World", "PlayerController", "Pawn", "Actor" }) do
    local object = objects.instance(class)
    if object then visit(object, 0, place) end
  end
end

function globals.StaticConstructObject(class, outer, name, flags)
  native.check(class, outer)
  local owner = objects.record_of(outer)
  local is_rooted = type(flags) == "number" and math.floor(flags / MARK_AS_ROOT_SET) % 2 == 1
  local is_of_the_map = owner and owner.lifespan ~= "forever" and not owner.is_static
  local lifespan = is_rooted and "forever" or is_of_the_map and "part" or "loaded"
  local given = native.type_of_value(name) and tostring(name) ~= "None" and tostring(name) or nil
  local object = objects.make(text_of(class), lifespan, is_of_the_map and outer or nil, given)
  native.doubt(object, lifespan == "loaded" and "nothing in the game holds it" or nil)
  return object
end

--- It gives the asset, whether it was found, and whether it was loaded (`LuaMod.cpp`).
function globals.LoadAsset(path)
  local asset = threads.need_the_games("LoadAsset") and native.load_asset(tostring(path), false)
  if not asset then return habits.nothing(tostring(path)), false, false end
  objects.set_lifespan(asset, "loaded")
  by_path[tostring(path)] = native.id_of(asset)
  return asset, true, true
end

function globals.FName(name) return new_name((name == 0 or name == "" or name == nil) and "None" or tostring(name)) end
function globals.FText(text) return new_text(tostring(text or "")) end
function globals.FString(text) return new_string(tostring(text or "")) end
globals.FAnsiString, globals.FUtf8String, globals.NAME_None = globals.FString, globals.FString, new_name("None")

function globals.IterateGameDirectories() return stand_ins.new("the game's directories") end
