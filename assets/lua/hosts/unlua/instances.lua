-- An object that a module is bound to, from its making to its end.

---@type Native, fun(name: string): any
local native, use = ...
local entries, modules, objects = use("entries"), use("modules"), use("objects")
local getuservalue, setuservalue = rawget(native.debug, "getuservalue"), rawget(native.debug, "setuservalue")

local instances = {}

local OF_AN_ACTOR = { "UserConstructionScript ReceiveBeginPlay", "ReceiveTick", "ReceiveEndPlay ReceiveDestroyed" }
--- By role: the events of its beginning, of each frame and of its end.
local LIVES = setmetatable({
  widget = { "OnInitialized PreConstruct Construct", "Tick", "Destruct" },
  animation = { "BlueprintInitializeAnimation BlueprintBeginPlay", "BlueprintUpdateAnimation", "" },
  lasting = { "ReceiveInit", "", "ReceiveShutdown" },
}, { __index = function() return OF_AN_ACTOR end })

local ENGINES_OWN = { "^Receive", "_Pressed$", "_Released$", "^OnRep_", "^AnimNotify_", "_RPC$", "^K2_", "^BP_On" }
--- The parameters of the engine's events that their usual names do not tell.
local TYPES = {
  ReceiveHit = {
    "UPrimitiveComponent", "AActor", "UPrimitiveComponent", "bool", "FVector", "FVector", "FVector", "FHitResult",
  },
  ReceiveAnyDamage = { "float", "UDamageType", "AController", "AActor" },
  ReceiveActorBeginOverlap = { "AActor" }, ReceiveActorEndOverlap = { "AActor" }, Tick = { "FGeometry", "float" },
}

-- A script may spawn in each frame, and each object would have all its functions called.
local MOST_OF_A_MODULE = 3
local DOUBT = "the order in which the game calls its modules"

--- What scripts have stored in an object, which Unreal knows nothing of.
---@param object userdata
---@return table?
function instances.fields_of(object) return (getuservalue(object)) end

---@type table<table, Module>
local module_by_fields = setmetatable({}, { __mode = "k" })

--- It answers for a dead object too.
---@param object any
---@return Module?
function instances.module_of(object) return native.id_of(object) and module_by_fields[getuservalue(object) or false] end

--- An entry that calls a function with the object, and made-up arguments after that.
---@param id integer
---@param module Module
---@param name string
---@param body function
---@return Entry
function instances.entry(id, module, name, body)
  local declared = native.declared_member(module.class, name)
  local types = declared and declared.parameters or TYPES[name] or {}
  local function arguments(entry, lend)
    local names = entries.argument_names(entry)
    local list = { objects.by_id(id), n = math.max(#names, 1) }
    for place = 2, #names do
      local is_a_delta = entry.when == "each frame" and place == (name == "Tick" and 3 or 2)
      list[place] = is_a_delta and native.dt or lend(entries.argument(names[place], types[place - 1]))
    end
    return list
  end
  local function is_active() return objects.is_valid((objects.by_id(id))) end
  return {
    mod = module, kind = "callback", name = module.class .. ":" .. name, body = body, skipped = 1, doubt = DOUBT,
    arguments = arguments, is_active = is_active, owner = id,
  }
end

---@param object userdata
---@param events string
function instances.send(object, events, ...)
  local module, id = instances.module_of(object), native.id_of(object)
  if not (module and id) then return end
  for name in events:gmatch("%S+") do
    local body = modules.inherited(module.table, name)
    if type(body) == "function" and native.live_object(id) then
      local entry, given = instances.entry(id, module, name, body), { object, n = select("#", ...) + 1, ... }
      if given.n > 1 then entry.arguments = function() return given end end
      entries.call(entries.describe(entry))
    end
  end
end

---@param module Module
---@param name string
---@return string? moment
local function moment_of(module, name)
  local life = LIVES[module.role]
  if life[2] == name then return "each frame" end
  if (" Initialize " .. life[1] .. " " .. life[3] .. " "):find(" " .. name .. " ", 1, true) then return nil end
  for _, pattern in ipairs(ENGINES_OWN) do
    if name:find(pattern) then return "now and then" end
  end
  -- Blueprints, input and other modules may call whatever the module does not call itself.
  return not name:find("^__") and not modules.is_its_own_business(module, name) and "now and then" or nil
end

--- By name, and in the order of those.
---@param module Module
---@return { name: string, when: string }[]
local function events_of(module)
  if not module.events then
    local names, class, events = {}, module.table, {}
    while class and modules.classes[class] do
      for name, body in next, class do
        local when = type(name) == "string" and type(body) == "function" and not names[name] and moment_of(module, name)
        if when then names[name], events[#events + 1] = true, { name = name, when = when } end
      end
      class = rawget(class, "Super")
    end
    table.sort(events, function(a, b) return a.name < b.name end)
    module.events = events
  end
  return module.events
end

---@param object userdata
---@param module Module
---@param initializer any
function instances.bind(object, module, initializer)
  local record, fields = objects.record_of(object), {}
  setuservalue(object, fields)
  module_by_fields[fields], native.roots[record.name] = module, object
  instances.send(object, "Initialize", initializer)
end

--- Call when it comes into play: for a widget, when it is shown.
---@param object userdata
function instances.begin(object)
  local module, record = instances.module_of(object), objects.record_of(object)
  if not module or not record or record.has_begun then return end
  record.has_begun, module.playing = true, (module.playing or 0) + 1
  for _, event in ipairs(module.playing <= MOST_OF_A_MODULE and events_of(module) or {}) do
    -- A reload replaces the function.
    local entry = instances.entry(record.id, module, event.name, modules.inherited(module.table, event.name))
    local is_alive = entry.is_active --[[@as function]]
    entry.when = event.when
    function entry.is_active()
      entry.body = modules.inherited(module.table, event.name)
      return type(entry.body) == "function" and is_alive()
    end
    entries.add(entry, true)
  end
  if module.playing <= 2 * MOST_OF_A_MODULE then instances.send(object, LIVES[module.role][1]) end
end

---@param object userdata
function instances.finish(object)
  local module, record = instances.module_of(object), objects.record_of(object)
  if module and record and record.has_begun then
    record.has_begun, module.playing = false, module.playing - 1
    instances.send(object, LIVES[module.role][3])
  end
  entries.retire_all(native.id_of(object))
end

function objects.on_ending(object, record)
  if not instances.module_of(object) then return end
  instances.finish(object)
  native.roots[record.name] = nil
end

return instances
