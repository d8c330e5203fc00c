-- A family is the entries that share a `self`, such as the hooks on one class. Each unit has its own of those that
-- belong to units.

---@type Native, fun(name: string): any
local native, use = ...
local choices, game, objects = use("choices"), use("game/level"), use("game/objects")
local stand_ins, words = use("/stand_ins/guessing"), use("words")

local families = {}

---@class Life
---@field self table?
---@field root string? The name by which a path to `self` starts.
---@field world any A view's own.
---@field has_begun boolean?
---@field is_over boolean?

---@class Family
---@field name string
---@field class table?
---@field lifespan "unit"|"player"|"view"|"level"
---@field is_deleted boolean Many a manager lasts as long as the game, and many a class is no object at all.
---@field shows_previews boolean Its units are puppets of its own, and none of the level's.
---@field cast string? The roles of the characters that have one. Any has, if this is nil.
---@field lives table<any, Life>

---@type table<string, Family>, Family[]
local by_key, all = {}, {}

-- The first pattern that a class's name has says whose it is.
local CASTS = {
  { "pickup", "pickup" }, { "^playerhusk", "teammate" }, { "husk", "teammate enemy" }, { "^bot", "bot" },
  { "^btbot", "bot" }, { "^playerbot", "bot" }, { "^player", "player teammate bot" }, { "^minion", "enemy" },
  { "^bt", "enemy" }, { "^boss", "enemy" },
}

-- The tour has no turn for a bot or a pickup.
local UNDERSTUDIES = { bot = "teammate", pickup = "enemy" }

---@param key string A class's name in lower case, without underscores.
---@return string?
local function cast_of(key)
  for _, cast in ipairs(CASTS) do
    if key:find(cast[1]) then return cast[2] end
  end
end

-- By the last word of its name.
local DELETED = { Extension = true, System = true, View = true }

---@param name string
---@return "unit"|"player"|"view"|"level"
local function lifespan_of(name)
  if words.has_one(name, "hud") then return "player" end
  if name:find("^[Bb][Tt][%u_]") or words.has_one(name, "extension component action character projectile ability") then
    return "unit"
  end
  return name:find("%lView$") and "view" or "level"
end

---@param name string
---@param class table?
---@return Family
function families.named(name, class)
  -- A class goes by its own name and by its module's.
  local key = name:lower():gsub("_", "")
  if not by_key[key] then
    by_key[key] = {
      name = name, class = class, lifespan = lifespan_of(name), cast = cast_of(key), lives = {},
      shows_previews = key:find("^ui.*spawner") ~= nil or words.has_one(name, "portrait previewer"),
      is_deleted = name:find("^HudElement") ~= nil or DELETED[name:match("%u%l+$")] == true,
    }
    all[#all + 1] = by_key[key]
  end
  return by_key[key]
end

--- Whether the game could call it now, about the subject.
---@param family Family
---@return boolean
function families.suits(family)
  if family.lifespan == "player" then return not game.local_character.is_dead end
  if game.is_in_hub and family.cast and not string.find(family.cast, "teammate") then return false end
  if family.lifespan ~= "unit" or not family.cast then return true end
  local is_understudy = choices.is_tour and UNDERSTUDIES[family.cast] == game.subject.role
  return is_understudy or string.find(family.cast, game.subject.role) ~= nil
end

---@param family Family
---@return any
local function key_of(family) return family.lifespan == "unit" and game.subject or family end

--- The subject's, or the only one.
---@param family Family
---@return Life
function families.life_of(family)
  local key = key_of(family)
  family.lives[key] = family.lives[key] or {}
  return family.lives[key]
end

---@param class table?
---@param name string?
---@return table
function families.instance_of(class, name)
  local base = class
  while base and not stand_ins.name_of(base) do base = rawget(base, "super") end
  if not base and not name then return setmetatable({}, class) end
  return stand_ins.new(name or class and class.__class_name or "self", { class = class, is_self = true })
end

---@param family Family
---@return table
function families.self_of(family)
  local life = families.life_of(family)
  if not life.self then
    local root, copies = "self (" .. family.name .. ")", 1
    life.root = root
    while native.roots[life.root] do
      copies = copies + 1
      life.root = root .. " #" .. copies
    end
    life.self = objects.born(families.instance_of(family.class, "self"), 0)
    native.roots[life.root], getmetatable(life.self).owner = life.self, life
  end
  return life.self
end

--- A view shows its units in a world that ends with it (Darktide's ui_world_spawner.lua).
---@param family Family?
---@return any
function families.own_world(family)
  if not family or family.lifespan ~= "view" or choices.is_tour then return nil end
  local life = families.life_of(family)
  life.world = life.world or Application.new_world()
  return life.world
end

--- Of those that belong to units, only the subject's end.
---@param lifespans table<string, boolean>
function families.end_lives(lifespans)
  for _, family in ipairs(all) do
    local life = lifespans[family.lifespan] and family.lives[key_of(family)]
    if life then
      family.lives[key_of(family)], life.is_over = nil, true
      if life.self and family.is_deleted then objects.retire(life.self, family.name) end
      if life.root then native.roots[life.root] = nil end
      if life.world and not native.is_dead(life.world) then Application.release_world(life.world) end
    end
  end
end

return families
