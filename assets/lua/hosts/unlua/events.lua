-- Gives each module an object as the stock game goes on.

---@type Native, fun(name: string): any
local native, use = ...
local clock, instances, modules, objects = use("clock"), use("instances"), use("modules"), use("objects")
local collect = UE.CollectGarbage

local events = {}

--- Roughly the engine's: the game instance first, and widgets once there is a player to show them to.
local ORDER = { "lasting", "of the map", "controller", "pawn", "component", "animation", "actor", "object", "widget" }
local LIFESPANS = { lasting = "forever", pawn = "pawn" }
local APPOINTED = {
  GameInstance = "GameInstance", GameMode = "GameModeBase", GameState = "GameStateBase", PlayerState = "PlayerState",
}

---@type table<Module, integer>
local ids = {}

--- The player's own, if several modules are for pawns or controllers.
---@param role string
---@return Module?
local function players(role)
  local found
  for _, module in ipairs(modules.all) do
    if module.role == role and (not found or module.name:find("Player") and not found.name:find("Player")) then
      found = module
    end
  end
  return found
end

---@param module Module
---@return userdata
local function make(module)
  local role, is_the_players = module.role, players(module.role) == module
  local owner = (role == "component" or role == "animation") and objects.instance("Pawn") or nil
  local is_an_actor = role == "actor" or role == "pawn" and not is_the_players
  local lifespan = owner and "part" or is_an_actor and "actor" or LIFESPANS[role] or "map"
  local class = module.blueprint and native.load_asset(module.blueprint, true) or module.class
  local object, record = objects.make(class, lifespan, owner)
  record.is_the_games = true
  if is_an_actor and role == "actor" then objects.appoint(module.class, object) end
  if is_the_players and (role == "pawn" or role == "controller") then
    objects.appoint(role == "pawn" and "Pawn" or "PlayerController", object)
  end
  for _, ancestor in ipairs(native.declared_lineage(module.class)) do
    for word, engines in pairs(APPOINTED) do
      if ancestor:find(word) then objects.appoint(engines, object) end
    end
  end
  return object
end

--- All are there before any begins to play, as in a level.
---@param is_wanted (fun(module: Module): boolean)?
local function populate(is_wanted)
  local made = {}
  for _, role in ipairs(ORDER) do
    for _, module in ipairs(modules.all) do
      if module.role == role and not objects.by_id(ids[module]) and (not is_wanted or is_wanted(module)) then
        made[#made + 1] = { object = make(module), module = module }
        ids[module] = native.id_of(made[#made].object)
      end
    end
  end
  for _, new in ipairs(made) do instances.bind(new.object, new.module) end
  for _, new in ipairs(made) do instances.begin(new.object) end
end

--- Other pawns than the player's are spawned as play goes on, so until then none of them keeps its class loaded.
function events.map_begins()
  populate(function(module) return module.role ~= "pawn" or players("pawn") == module end)
  clock.after(native.dt, false, function()
    collect()
    populate()
  end)
end

events.pawn_begins, events.actors_begin = populate, populate

-- An object hears of its own end.
function events.pawn_ends() end
events.actors_end = events.pawn_ends

--- All end their play before any is destroyed, the latest first.
function events.map_ends()
  local playing = objects.all(function(record) return record.has_begun and record.lifespan ~= "forever" end)
  for place = #playing, 1, -1 do instances.finish((objects.by_id(playing[place].id))) end
end

function events.shuts_down()
  events.map_ends()
  for _, record in ipairs(objects.all(function(record) return record.has_begun end)) do
    instances.finish((objects.by_id(record.id)))
  end
end

return events
