-- The part that a class's objects play in the game, from its declared ancestors or else from its name.

---@type Native
local native = ...

local classes = {}

---@alias Role "lasting"|"world"|"controller"|"of the map"|"pawn"|"actor"|"component"|"animation"|"widget"|"asset"

--- The first pattern that a name fits decides. Only subsystems of the world end with it.
---@type { [1]: Role, [2]: string }[]
local PATTERNS = {
  { "of the map", "WorldSubsystem$ GameMode GameState PlayerState HUD$ CameraManager CheatManager WorldSettings" },
  { "of the map", "^U?Level$ LevelScript PlayerInput$ NetDriver" },
  { "lasting", "GameInstance Engine$ Subsystem$ ViewportClient$ LocalPlayer$ Settings$ Library$ Statics$ Utility$" },
  { "lasting", "^U?Console$ SaveGame AssetManager AssetRegistry ^U?Class$ ^U?Function$ ^U?Enum$ ^U?Package$" },
  { "component", "Component$" },
  { "animation", "AnimInstance$ ^U?ABP_" },
  { "widget", "Widget ^U?WBP_ ^U?WB_ ^U?W_ ^U?UI_ ^U?UMG_ Button TextBlock$ Panel$ ^U?Image$ Box$ Slot$" },
  { "actor", "AIController" },
  { "controller", "Controller$ PlayerController" },
  { "world", "^U?World$" },
  { "pawn", "Pawn$ Character$ CharacterBase$" },
  { "asset", "Texture Material Mesh$ DataTable$ Asset$ Sound Montage$ Font$ Curve" },
  { "actor", "Actor$" },
}

---@param name string
---@return Role?
local function role_by_name(name)
  name = name:gsub("_C$", "")
  for _, entry in ipairs(PATTERNS) do
    for pattern in entry[2]:gmatch("%S+") do
      if name:find(pattern) then return entry[1] end
    end
  end
end

local IS_AN_ACTOR = { ["of the map"] = true, controller = true, pawn = true }

---@type table<string, Role|false>
local roles = {}

--- The furthest ancestor that says more than "actor" is the engine's, and its name is the surest.
---@param class string
---@return Role?
function classes.role_of(class)
  if roles[class] == nil then
    local role
    for _, name in ipairs(native.declared_lineage(class)) do
      local own = role_by_name(name)
      local is_vaguer = own == "actor" and IS_AN_ACTOR[role] or role == "actor" and own == "controller"
      role = not is_vaguer and own or role
    end
    roles[class] = role or false
  end
  return roles[class] or nil
end

---@param name string
---@return string
local function bare(name) return (name:gsub("^[AU](%u%l)", "%1"):gsub("^[AU](%u%u%u?_)", "%1")) end
classes.bare = bare

--- Gives nil where the declarations do not tell.
---@param class string
---@param ancestor string
---@return boolean?
function classes.derives(class, ancestor)
  local lineage, is_whole = native.declared_lineage(class)
  for _, name in ipairs(lineage) do
    if bare(name) == bare(ancestor) then return true end
  end
  if bare(ancestor) == "Object" then return true end
  if is_whole and select(2, native.declared_lineage(ancestor)) then return false end
end

--- From a path such as `Function /Script/Engine.Actor:Tick`, or a bare name.
---@param path string
---@return string
function classes.in_path(path) return path:gsub(":.*", ""):match("([^./%s']*)'?%s*$") end

return classes
