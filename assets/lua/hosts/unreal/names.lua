-- What the name of a member, a parameter or a class says of it. Unreal's coding standard makes that a good deal.

local names = {}

---@param lists table<string, string>
---@return table<string, string> by_word
local function inverted(lists)
  local by_word = {}
  for meaning, words in pairs(lists) do
    for word in words:gmatch("%S+") do by_word[word] = meaning end
  end
  return by_word
end

local KINDS = inverted({
  flag = "enabled active visible valid dead hidden success ok result paused done locked checked sweep",
  number = [[x y z w r g b a i n id index count num number amount damage radius range distance speed width height alpha
    duration multiplier percent progress angle cost depth length len max min rate delay cooldown mass weight time
    seconds health stamina pitch yaw roll fov value float int integer opacity factor dilation priority reason flags
    ammo gravity friction acceleration address version offset quantity dt delta lerp size]],
  text = "name text string str message msg path label title description desc url",
  list = "array list items entries children rows map set",
  FVector = [[location position pos loc velocity direction normal vector vec impulse origin extent translation
    point forward scale]],
  FRotator = "rotation rotator rot", FQuat = "quat", FTransform = "transform", FLinearColor = "color colour",
  FHitResult = "hit",
})

--- The class of what goes by each of these words.
local CLASSES = inverted({
  World = "world", PlayerController = "controller pc", Pawn = "pawn character player instigator avatar", HUD = "hud",
  Actor = "actor other causer target owner weapon vehicle enemy projectile", Engine = "engine", Subsystem = "subsystem",
  ActorComponent = "component comp mesh camera capsule movement sphere", GameViewportClient = "viewport",
  Widget = "widget button btn panel canvas image img slot block box border overlay slider tree ui",
  Texture2D = "texture tex", MaterialInterface = "material mat", Asset = "montage sound asset table",
  Class = "class cls",
})
local TWO_WORDS = {
  ["game instance"] = "GameInstance", ["game mode"] = "GameModeBase", ["game state"] = "GameStateBase",
  ["player state"] = "PlayerState", ["local player"] = "LocalPlayer", ["persistent level"] = "Level",
  ["cheat manager"] = "CheatManager", ["camera manager"] = "PlayerCameraManager", ["anim instance"] = "AnimInstance",
  ["static mesh"] = "ActorComponent", ["material instance"] = "MaterialInterface",
  ["instigated by"] = "PlayerController",
}
local ASKS = inverted({ flag = "b is has can should was does are contains equal equals", number = "num max min" })
local LINKS = inverted({ [true] = "by from for of at in with" })
local NEGATIVE = inverted({
  [true] = "dead hidden empty pending paused destroyed null none locked disabled dedicated not",
})

---@type table<string, string[]>
local words_of = setmetatable({}, { __index = function(known, name)
  local spaced = name:gsub("^K2_", ""):gsub("_C$", ""):gsub("%dD$", ""):gsub("(%l)(%u)", "%1 %2")
  known[name] = {}
  for word in spaced:gsub("(%u)(%u%l)", "%1 %2"):lower():gmatch("%l+") do table.insert(known[name], word) end
  return known[name]
end })

---@param words string[]
---@param last integer
---@return string? kind
---@return string? class
local function ending_in(words, last)
  local word, pair = words[last], last > 1 and words[last - 1] .. " " .. words[last]
  if pair == "hit result" or pair == "sweep result" then return "FHitResult" end
  local class = TWO_WORDS[pair] or CLASSES[word]
  if class then return "object", class end
  local one = word and word:match("^(.*)s$")
  return KINDS[word] or one and (CLASSES[one] or KINDS[one] or one == "state") and "list" or nil
end

--- Gives "flag", "number", "text", "list", a struct's name, or "object" and its class.
---@param name string
---@return string? kind
---@return string? class
function names.kind_of(name)
  local words = words_of[name]
  local first = words[words[1] == "get" and 2 or 1]
  if words[2] and ASKS[first] then return ASKS[first] end
  -- A handler of an event, or the delegate for one, is not what it is about.
  if words[1] == "on" or words[2] == "on" then return nil end
  for place = 2, #words - 1 do
    if LINKS[words[place]] and ending_in(words, place - 1) then return ending_in(words, place - 1) end
  end
  return ending_in(words, #words)
end

---@param name string
---@return string
function names.verb_of(name) return words_of[name][1] or "" end

--- Whether a flag of this name is false in a game that is running along.
---@param name string
---@return boolean
function names.is_negative(name)
  for _, word in ipairs(words_of[name]) do
    if NEGATIVE[word] then return true end
  end
  return false
end

---@param words string
---@return table<string, string>
function names.set_of(words) return inverted({ [true] = words }) end

return names
