-- The game's objects. Each is a real handle, and has a record here for as long as it lives. A record names other
-- objects by their ids, so that nothing of ours shows up as a holder.

---@type Native, fun(name: string): any
local native, use = ...
local classes = use("classes")

--- What ends an object. A "part" goes with its owner. What is "loaded" is kept until the map changes, and then goes as
--- what is "free" does: at a collection, unless something holds it.
---@alias Lifespan "forever"|"map"|"pawn"|"actor"|"part"|"loaded"|"free"

---@class Members
---@field class? string
---@field word string What the labels of its choices start with.
---@field members table<any, any> Those that scripts have set, and the made-up ones that have an identity.
---@field objects table<any, integer> As those, where they are objects.
---@field written? table<any, any> Which of those scripts have set.
---@field index? fun(key: any): any Gives all its members, where none are made up.
---@field is_a_librarys? boolean Whether it comes from a missing library, which gives Lua's own values.
---@field depth integer How many made-up members lead to it.
---@field id? integer Of the object that it is or belongs to.

---@class Record: Members
---@field id integer
---@field class string
---@field name string
---@field lifespan Lifespan
---@field role? Role
---@field owner? integer
---@field parts? Record[]
---@field is_static? boolean Whether it is a class or a library, which owns nothing that it gives.
---@field is_the_games? boolean Whether the game made it, and so may destroy it at any time.
---@field is_ending? boolean
---@field ended_at? Site

local objects = {}

--- While a map is "loading" there is no world, and in a "menu" there are no pawns or actors of the game's.
---@type "loading"|"menu"|"level"
objects.state = "level"
--- The ids of those that went with their map or their streamed level.
---@type table<integer, true>
objects.unloaded = {}

--- The host says.
---@type fun(object: userdata, record: Record)
function objects.on_ending() end

---@type table<integer, Record>, Record[], table<string, integer>, Record[]
local records, in_order, instances, ending = {}, {}, {}, {}

local LIFESPANS = { lasting = "forever", pawn = "pawn", actor = "actor", asset = "loaded" }
local IS_ROOTED = { forever = true, map = true, pawn = true, actor = true, loaded = true }

--- An object that was loaded gets its record here.
---@param object any
---@return Record?
function objects.record_of(object)
  local id = native.id_of(object)
  if not id or not native.live_object(id) then return nil end
  if not records[id] then
    local class, name, is_class = native.class_of(object)
    class = is_class and name or class
    records[id] = {
      id = id, class = class, name = name, word = class, is_static = is_class, lifespan = "free", members = {},
      objects = {}, depth = 0,
    }
    in_order[#in_order + 1] = records[id]
  end
  return records[id]
end

---@param id integer?
---@return userdata?
---@return Record?
function objects.by_id(id)
  local object = id and native.live_object(id)
  return object, object and (records[id] or objects.record_of(object))
end

---@param object userdata
---@param lifespan Lifespan
function objects.set_lifespan(object, lifespan)
  objects.record_of(object).lifespan = lifespan
  native.set_rooted(object, IS_ROOTED[lifespan] or false)
end

---@param class string|userdata
---@param lifespan Lifespan
---@param owner userdata?
---@param name string?
---@return userdata
---@return Record
function objects.make(class, lifespan, owner, name)
  local object = native.make_object(class, owner, name)
  local record = objects.record_of(object) --[[@as Record]]
  record.role, record.owner, native.work = classes.role_of(record.class), native.id_of(owner), native.work + 2
  objects.set_lifespan(object, lifespan)
  if owner and lifespan == "part" then
    local whole = objects.record_of(owner) --[[@as Record]]
    whole.parts = whole.parts or {}
    table.insert(whole.parts, record)
    native.hold(owner, "part " .. record.id, object)
  end
  return object, record
end

---@param role Role?
---@return boolean
local function is_there(role)
  if objects.state == "level" or role == "lasting" or role == "asset" then return true end
  return objects.state == "menu" and role ~= "pawn" and role ~= "actor" and role ~= "component" and role ~= nil
end

---@param class string
---@param place integer?
---@return string
local function key_of(class, place)
  local role = classes.role_of(class)
  local is_single = role == "world" or role == "controller" or role == "pawn"
  return (is_single and role or classes.bare(class)) .. (place and place > 1 and "#" .. place or "")
end

--- Makes an object the game's own of a class.
---@param class string
---@param object userdata
function objects.appoint(class, object) instances[key_of(class)] = native.id_of(object) end

--- The game's object of a class, made when it is first asked for. Gives nil if the game has none now.
---@param class string
---@param place integer? Which of several.
---@return userdata?
function objects.instance(class, place)
  local role, key = classes.role_of(class), key_of(class, place)
  local earlier = objects.by_id(instances[key])
  if earlier or not is_there(role) then return earlier end
  local object, record = objects.make(class, LIFESPANS[role] or "map")
  instances[key], record.is_the_games = record.id, true
  if role == nil or role == "asset" or role == "widget" then
    native.doubt(object, record.class .. " goes with its map")
  end
  return object
end

---@param is_wanted fun(record: Record): any
---@return Record[]
function objects.all(is_wanted)
  local living, wanted = {}, {}
  for _, record in ipairs(in_order) do
    if native.live_object(record.id) then living[#living + 1] = record else records[record.id] = nil end
  end
  in_order = living
  for _, record in ipairs(living) do
    if not record.is_ending and is_wanted(record) then wanted[#wanted + 1] = record end
  end
  return wanted
end

--- It is invalid from now on, with its parts. But its memory lasts until a collection, which may follow any frame.
---@param record Record
---@param site Site? The call that destroyed it.
---@param doubt string?
function objects.destroy(record, site, doubt)
  local object = objects.by_id(record.id)
  if record.is_ending or record.ended_at or not object then return end
  record.ended_at = site or 0
  objects.on_ending(object, record)
  record.is_ending, ending[#ending + 1] = true, record
  native.doubt(object, doubt)
  for _, part in ipairs(record.parts or {}) do objects.destroy(part, site, doubt) end
end

function objects.end_the_destroyed()
  for _, record in ipairs(ending) do
    local object = objects.by_id(record.id)
    if object then native.end_object(object, record.ended_at) end
  end
  ending = {}
end

---@param object any
---@return boolean
function objects.is_valid(object)
  local record = objects.record_of(object)
  return record ~= nil and not record.is_ending
end

--- Destroys what the game made of one lifespan, as play goes on.
---@param lifespan Lifespan
---@param is_chosen fun(record: Record): boolean
---@param doubt string?
function objects.destroy_some(lifespan, is_chosen, doubt)
  local function is_wanted(record) return record.lifespan == lifespan and record.is_the_games and is_chosen(record) end
  for _, record in ipairs(objects.all(is_wanted)) do
    objects.destroy(record, nil, doubt and doubt:format(record.class))
    objects.unloaded[record.id] = lifespan == "actor" or nil
  end
end

function objects.unload_map()
  local function is_of_the_map(record) return IS_ROOTED[record.lifespan] and record.lifespan ~= "forever" end
  local all = objects.all(is_of_the_map)
  for place = #all, 1, -1 do
    local record = all[place]
    local object = objects.by_id(record.id) --[[@as userdata]]
    if record.lifespan == "loaded" then objects.set_lifespan(object, "free") else objects.destroy(record) end
    objects.unloaded[record.id] = true
  end
  objects.state = "loading"
end

return objects
