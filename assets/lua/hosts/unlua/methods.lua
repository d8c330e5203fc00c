-- The functions of UnLua and of the engine that make, keep or end an object. The rest are made up.

---@type Native, fun(name: string): any
local native, use = ...
local calls, choices, classes, clock = use("calls"), use("choices"), use("classes"), use("clock")
local guesses, instances, members, modules = use("guesses"), use("instances"), use("members"), use("modules")
local objects, stand_ins, structs, usage = use("objects"), use("stand_ins"), use("structs"), use("/stand_ins/usage")
local functions, collect = use("habits").functions, UE.CollectGarbage

local methods = {}

-- An object that spawns another of its kind as it begins would never end.
local DEEPEST = 4
local depth = 0

---@param class any
---@param lifespan Lifespan
---@param outer any
---@param module_name any
---@param initializer any
---@return userdata
function methods.make(class, lifespan, outer, module_name, initializer)
  native.check(class, outer)
  local known = calls.known_of(class)
  local is_a_class = objects.record_of(class) and select(3, native.class_of(class))
  local owner = objects.record_of(outer) and not objects.record_of(outer).is_static and outer or nil
  local object, record = objects.make(is_a_class and class or known and known.word or "Object", lifespan, owner)
  local module = type(module_name) == "string" and modules.named(module_name) or modules.for_class(record.class)
  if module then instances.bind(object, module, initializer) end
  return object
end

---@param object userdata
---@return userdata
local function begun(object)
  depth = depth + 1
  if depth <= DEEPEST then instances.begin(object) end
  depth = depth - 1
  return object
end

function functions.SpawnActor(world, class, transform, _, owner, instigator, module_name, initializer)
  native.check(world, transform, owner, instigator)
  return begun(methods.make(class, "actor", nil, module_name, initializer))
end

function functions.SpawnActorEx(world, class, transform, initializer, module_name)
  return functions.SpawnActor(world, class, transform, nil, nil, nil, module_name, initializer)
end

function functions.SpawnAIFromClass(context, class) return functions.SpawnActor(context, class) end
functions.BeginDeferredActorSpawnFromClass = functions.SpawnAIFromClass

--- `UWidgetBlueprintLibrary.Create`. Only being shown keeps a widget.
function functions.Create(context, class, ...)
  if not calls.known_of(class) then return calls.make("Create", nil, context, class, ...) end
  native.check(context)
  return methods.make(class, "free")
end

function functions.AddToViewport(widget)
  local record = objects.record_of(widget)
  if record and record.lifespan == "free" then objects.set_lifespan(widget, "map") end
  if record then record.was_made_free = record.was_made_free or not record.is_the_games and record.lifespan == "map" end
  if record then begun(widget) end
end
functions.AddToPlayerScreen = functions.AddToViewport

function functions.RemoveFromParent(widget)
  local record = objects.record_of(widget)
  if not record then return end
  instances.finish(widget)
  if record.was_made_free then objects.set_lifespan(widget, "free") end
  -- The game shows its own again.
  if record.is_the_games and instances.module_of(widget) then
    clock.after(1, false, function() return objects.is_valid(widget) and begun(widget) end)
  end
end
functions.RemoveFromViewport = functions.RemoveFromParent

function functions.K2_DestroyActor(actor)
  local record = objects.record_of(actor)
  if record and record.lifespan ~= "forever" then objects.destroy(record, native.here()) end
end
functions.K2_DestroyComponent = functions.K2_DestroyActor

function functions.SetLifeSpan(actor, seconds)
  local record, site = objects.record_of(actor), native.here()
  if record and seconds ~= 0 then clock.after(seconds, false, function() objects.destroy(record, site) end) end
end

function functions.CollectGarbage() clock.after(0, false, collect) end

function functions.IsValid(object)
  if native.id_of(object) then return objects.is_valid(object) end
  local known = calls.known_of(object)
  return known ~= nil and not choices.mishap("invalid " .. known.word, 0.02)
end

-- What UnLua adds to every object (`LuaLib_Object.cpp`, `LuaLib_Class.cpp`)

function functions.Load(path)
  if type(path) ~= "string" then return calls.make("Load", nil, path) end
  return native.load_asset(path, false)
end

function functions.GetName(object)
  native.check(object)
  local known = calls.known_of(object)
  return known and (known.name or known.word)
end

function functions.GetClass(object)
  local known = calls.known_of(object)
  return native.class_object(known and (known.class or known.word) or "Object")
end

function functions.GetWorld(object)
  native.check(object)
  return objects.instance("World")
end

function functions.GetOuter(object)
  return objects.by_id((calls.known_of(object) or {}).owner) or objects.instance("Level")
end

function functions.IsA(object, class)
  native.check(object, class)
  local known, ancestor = calls.known_of(object), calls.known_of(class)
  if not known or not ancestor then return false end
  if known.class and ancestor.class and classes.derives(known.class, ancestor.class) then return true end
  -- What the game gave may be of any class below the one that it was made up as.
  local label = known.word .. " is a " .. ancestor.word
  native.stand_in_used(label)
  return not choices.chance(choices.cell_for(label), label, 0.3)
end
functions.IsChildOf = functions.IsA

function functions.Cast(object, class)
  local facts = usage.of_call("Cast")
  local is_tested = (facts.receivers[1] or facts.key).is_guarded
  return (functions.IsA(object, class) or not is_tested) and object or nil
end

function functions.Release() end

-- What a made-up container has (`LuaLib_Array.cpp`). Real ones have their own.

function functions.Length(list) return #list end
functions.Num = functions.Length

function functions.ToTable(list)
  local items = {}
  for place = 1, #list do items[place] = list[place] end
  return items
end

for _, name in ipairs({ "Get", "GetRef" }) do
  functions[name] = function(list, place, ...)
    local known = stand_ins.known_of(list)
    if not known or type(place) ~= "number" then return calls.make(name, nil, list, place, ...) end
    local facts = usage.of_call(name)
    return members.element(known, math.min(place, 1), facts.receivers[1] or guesses.named(name))
  end
end

function functions.Set(struct, ...)
  if not structs.fields[native.type_of_value(struct) or false] then return calls.make("Set", nil, struct, ...) end
  structs.fill(struct, ...)
end

return methods
