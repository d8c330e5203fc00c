-- Makes up a value from its name, or of a type that the engine asks for. It is always live and fresh.
local native, use = ...
local choices, game, varying = use("choices"), use("game/level"), use("/stand_ins/varying")
local families, lessons, steps = use("families"), use("/stand_ins/lessons"), use("steps")

local guesses = {}

local BY_LAST_WORD = {}
for kind, words in pairs({
  unit = "unit", units = "units", actor = "actor", world = "world", player = "player", pose = "pose tm",
  position = "pos position destination origin center", positions = "positions",
  direction = "dir direction normal velocity forward", rotation = "rot rotation",
  time = "t time timer", dt = "dt", flag = "enabled active visible alive dead dirty",
  number = [[x y z w h i n id index count amount num number damage radius range distance speed scale width height
    alpha duration multiplier modifier percent percentage progress fraction angle rank cost layer depth length
    max min rate delay cooldown power mass weight]],
  string = "name text key type message msg path label title description string event",
}) do
  for word in words:gmatch("%S+") do BY_LAST_WORD[word] = kind end
end
local BY_FIRST_WORD = { is = "flag", has = "flag", can = "flag", should = "flag", num = "number", max = "number" }
local NEVER_LAST = { lookup = true, box = true, boxed = true, extension = true, component = true, data = true }

local kinds = {}
local function kind_of(name)
  if kinds[name] == nil then
    local words = name:gsub("(%l)(%u)", "%1_%2"):lower():gsub("_[13]p$", ""):gsub("^_+", ""):gsub("[_%d]+$", "")
    words = words:gsub("_by_.*", ""):gsub("_for_.*", ""):gsub("_from_.*", ""):gsub("_to_.*", "")
    local last = words:match("[^_]*$")
    local is_class = name:find("^%u.*%l")
    local is_a_place = (words:find("%f[%l]pos%f[%L]") or words:find("position") or words:find("pos$")) and "position"
    local kind = BY_FIRST_WORD[words:match("^([^_]*)_")] or BY_LAST_WORD[last] or not NEVER_LAST[last] and is_a_place
    if kind == "world" and words:find("physics") then kind = "physics" end
    if words:find("wwise") or words:find("nav_world") or is_class then kind = false end
    kinds[name] = words:find("peer_id$") and "peer" or kind or false
  end
  return kinds[name]
end

local function made_up(name, value)
  native.stand_in_used("value of " .. name)
  return value
end

local function family() return steps.current and steps.current.entry and steps.current.entry.family end

-- The character whose extension is being asked, if one is.
local asked

-- An entry that asks for it is called about each character.
local function subject()
  if asked then return asked end
  if steps.current and steps.current.entry then steps.current.entry.asks_for_subject = true end
  return game.subject
end

-- The one whose extension is asked, or is running.
local function owner() return asked or family() and family().lifespan == "unit" and game.subject end

local function unit_for(name)
  if not asked and family() and family().shows_previews then return game.prop() end
  if name:find("first_person") or name:find("1p") then return game.first_person_unit(owner() or game.some_player()) end
  local is_the_players = name:find("player") or name:find("attacker") or name:find("attacking") or name:find("source")
  if not is_the_players then return game.unit_of(subject()) end
  return game.unit_of(owner() and owner().player and owner() or game.some_player())
end

local MAKERS = {
  unit = unit_for,
  units = function(name) return { unit_for(name) } end,
  actor = function(name) return Unit.actor(unit_for(name), game.ROOT) end,
  world = function() return families.own_world(family()) or game.world or game.menu_world end,
  physics = function() return World.physics_world(game.world or game.menu_world) end,
  player = function() return not subject().has_left and subject().player or game.local_character.player end,
  position = function() return Vector3(1, 2, 0.5) end,
  positions = function() return { Vector3(1, 2, 0.5) } end,
  direction = function() return Vector3(0, 1, 0) end,
  rotation = function() return Quaternion.identity() end,
  pose = function() return Matrix4x4.identity() end,
  dt = function() return choices.variant and choices.pick(choices.cell_for("dt"), "dt", { game.dt, 0.5, 20 }) or game.dt end,
  time = function() return game.seconds() end,
  number = function(name) return made_up(name, 1) end,
  string = function(name) return made_up(name, (name:gsub("^_+", ""))) end,
  peer = function() return game.local_character.peer_id end,
  -- Both ways get their turn, but one level never sees both.
  flag = function(name) return made_up(name, game.visits < 2) end,
}

local BOXES = { rotation = QuaternionBox, pose = Matrix4x4Box }
local HAS_ELEMENTS = { units = true, position = true, positions = true, direction = true }
local METHODS = { unit = Unit, actor = Actor, world = World, physics = PhysicsWorld, string = string, peer = string }

-- `described` has a `name`, and the `shape` and `method` that the script's use of it shows.
-- Gives nil if only a stand-in will do, and then its type if that is certain.
function guesses.value(described, label, character)
  local name, shape = described.name, described.shape
  local kind = varying.kind_of(described, label, kind_of(name))
  if shape == "box" then
    native.note_made_up_box()
    return (BOXES[kind] or Vector3Box)()
  elseif kind == "function" or kind == "table" then
    return nil, kind
  elseif shape == "number" then
    kind = (kind == "time" or kind == "dt") and kind or "number"
  elseif shape == "list" and not HAS_ELEMENTS[kind] then
    return nil, "table"
  elseif shape == "object" and kind ~= "player" and not (METHODS[kind] or {})[described.method or ""] then
    return nil, "table"
  end
  local other = varying.value(described, kind, label)
  if other ~= nil then return other end
  if not kind then return nil end
  asked = character and character.unit and character
  local value = MAKERS[kind](name)
  asked = nil
  return value
end

function lessons.is_unit(value) return game.entities[value] ~= nil end

local BY_TYPE = {
  number = function() return 1 end,
  string = function() return "stand-in" end,
  boolean = function() return true end,
  Vector3 = MAKERS.direction, Quaternion = MAKERS.rotation, Matrix4x4 = MAKERS.pose,
  Vector3Box = Vector3Box, QuaternionBox = QuaternionBox, Matrix4x4Box = Matrix4x4Box, ActorBox = ActorBox,
  World = MAKERS.world, PhysicsWorld = MAKERS.physics, Level = game.some_level,
  Unit = game.prop, handle = game.prop,
  Actor = function() return Unit.actor(game.prop(), game.ROOT) end,
  Camera = function() return Unit.camera(game.prop(), "camera") end,
  Mover = function() return Unit.mover(game.prop()) end,
  Raycast = function() return PhysicsWorld.make_raycast(MAKERS.physics(), "closest") end,
  ResourcePackage = function() return nil end,
}

-- `wanted` is as a message would name it: "Vector3", or "Vector3 or Matrix4x4".
function guesses.of_type(wanted)
  local name = wanted:match("%w+")
  native.stand_in_used(name)
  if BY_TYPE[name] then return (BY_TYPE[name]()) end
  return engine[name] and native.make_up(name, MAKERS.world()) or nil
end

return guesses
