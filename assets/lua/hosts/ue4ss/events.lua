-- Which of the mods' hooks the stock game calls as it goes on, and in what order.

---@type Native, fun(name: string): any
local native, use = ...
local classes, entries = use("classes"), use("entries")

local events = {}

local count = 0

---@param moment string
---@param roles table<string, boolean>? Only the hooks of classes that play these parts.
---@param cause string?
local function fire(moment, roles, cause)
  local function is_due(entry)
    local role = entry.class and classes.role_of(entry.class) or "actor"
    -- What lasts is made once, and may be there before any mod.
    local is_new = not (moment == "new object" and role == "lasting" and entry.has_fired)
    return is_new and (not roles or roles[role])
  end
  for _, entry in ipairs(entries.of(moment, is_due)) do
    entry.cause, entry.has_fired = cause and cause .. " " .. count, true
    entries.fire(entry, moment ~= "beginning")
    entry.cause = nil
  end
end

--- A mod learns of a change from any of these, so all come before whatever else it is called for.
---@param roles table<string, boolean>?
---@param cause string?
local function begin(roles, cause)
  count = count + 1
  fire("new object", roles, cause)
  fire("beginning", roles, cause)
end

function events.map_ends()
  fire("before a map")
  fire("ending")
end

function events.map_begins()
  count = count + 1
  fire("game state", nil, "map")
  fire("after a map", nil, "map")
  begin(nil, "map")
end

local OF_A_PAWN = { pawn = true, controller = true, component = true, animation = true }
function events.pawn_ends() fire("ending", OF_A_PAWN) end
function events.pawn_begins() begin(OF_A_PAWN, "spawn") end

local ACTORS = { actor = true }
function events.actors_end() fire("ending", ACTORS) end
function events.actors_begin() begin(ACTORS) end

function events.shuts_down()
  if native.exercises() then fire("ending") end
end

return events
