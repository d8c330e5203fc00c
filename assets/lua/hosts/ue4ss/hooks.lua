-- UE4SS's globals that register a callback, with the moment at which the stock game calls each.

---@type Native, fun(name: string): any
local native, use = ...
local classes, entries, habits, loader = use("classes"), use("entries"), use("habits"), use("loader")
local choices, objects, parameters, repeats = use("choices"), use("objects"), use("parameters"), use("repeats")
local stand_ins, threads, usage, words = use("stand_ins"), use("threads"), use("/stand_ins/usage"), use("words")
local globals, guesses = habits.globals, use("guesses")

--- The words that Unreal has for a beginning and an end, beside the usual ones.
local BEGINNINGS = "restart possess acknowledge begin construct initialize initialized load loaded activated bind"
local ENDINGS = "destruct unpossess unbind deactivated travel quit unloaded"

---@param name string A function's.
---@return string
local function moment_of(name)
  if name:find("EndPlay") or words.has_one(name, ENDINGS) or words.role_of(name) == "ending" then return "ending" end
  if words.has_one(name, BEGINNINGS) or words.role_of(name) == "beginning" then return "beginning" end
  return words.has_one(name, "tick") and "each frame" or "now and then"
end

---@param entry table An entry, but for its mod.
---@param taker string The global that was called.
---@return Entry
local function add(entry, taker)
  native.expect(type(entry.body) == "function", entry.body, "the callback of " .. taker, "function")
  entry.mod = loader.current()
  entries.add(entry)
  local added = entry.kind == "hook" and repeats.note(entry, "the hook of " .. entry.name) or {}
  -- A Blueprint's function may go with its map, and its hooks with it.
  local may_have_gone = added[2] and not taker:find("/Script/") and not added[#added].cause:find("spawn")
  if added[2] and not (taker:find("^RegisterHook") and may_have_gone) then repeats.report(added[1], added[#added]) end
  return entry
end

--- In a search it may be any of that kind, such as a button that the mod has made.
---@param class string
---@return any
local function context_of(class)
  local label, role = "context of " .. class, classes.role_of(class)
  local cell, is_many = choices.cell_for(label), role == "widget" or role == "actor" or role == "component"
  if not (is_many and choices.chance(cell, label, 0.7)) then return objects.instance(class) or habits.nothing(class) end
  native.stand_in_used(label)
  local alike = objects.all(function(record) return record.role == role and not record.is_static end)
  return alike[1] and objects.by_id(choices.pick(cell, "which " .. label, alike).id) or habits.nothing(class)
end

--- The context comes first.
---@param class string
---@param declared DeclaredMember?
---@return function
local function with_context(class, declared)
  return function(entry, lend)
    local names = entries.argument_names(entry)
    local arguments = { lend(parameters.of(names[1] or "Context", context_of(class))), n = math.max(#names, 1) }
    for place = 2, #names do
      local of = declared and declared.parameters and declared.parameters[place - 1]
      of = of or entry.name:find("ClientRestart$") and "APawn" or nil
      arguments[place] = parameters.made_up(names[place], lend, of)
    end
    return arguments
  end
end

---@param class string
---@return fun(): any
local function while_there_is(class) return function() return objects.instance(class) end end

---@type table<integer, Entry>
local by_id = {}

function globals.RegisterHook(path, before, after)
  native.expect(type(path) == "string", path, "the function's name for RegisterHook", "string")
  local class, name = classes.in_path(path), path:match("[^:.]*$")
  local first = #by_id + 1
  for place, body in ipairs({ before or false, path:find("/Script/") and after or false }) do
    by_id[first + place - 1] = (body or place == 1 and not after) and add({
      kind = "hook", name = class .. ":" .. name, body = body or nil, when = moment_of(name), class = class,
      arguments = with_context(class, native.declared_member(class, name)), is_active = while_there_is(class),
      skipped = 1,
    }, "RegisterHook " .. path) or {}
  end
  return first, first + 1
end

function globals.UnregisterHook(_, before, after)
  entries.retire(by_id[before] or {})
  entries.retire(by_id[after] or {})
end

function globals.NotifyOnNewObject(path, body)
  local class = classes.in_path(tostring(path))
  add({
    kind = "hook", name = "new " .. class, body = body, when = "new object", class = class, skipped = 1,
    arguments = function() return { objects.instance(class), n = 1 } end, is_active = while_there_is(class),
    on_result = function(entry, is_over)
      if is_over == true then entries.retire(entry) end
    end,
  }, "NotifyOnNewObject")
end

function globals.RegisterCustomEvent(name, body)
  -- A second one of the same name is ignored (`LuaMod.cpp`).
  if entries.of("event " .. name)[1] then return end
  add({
    kind = "hook", name = tostring(name), source = "event " .. name, body = body, when = "now and then", skipped = 1,
    arguments = with_context("ModActor"), is_active = while_there_is("ModActor"),
  }, "RegisterCustomEvent")
end

function globals.UnregisterCustomEvent(name) entries.retire_all("event " .. name) end

--- By the name between `Register` and `Hook`: its moment, and the classes of its first parameters.
local ENGINE_HOOKS = {
  LoadMapPre = { "before a map", "Engine", "World" }, LoadMapPost = { "after a map", "Engine", "World" },
  InitGameStatePre = { "game state", "GameModeBase" }, InitGameStatePost = { "game state", "GameModeBase" },
  BeginPlayPre = { "beginning", "Actor" }, BeginPlayPost = { "beginning", "Actor" },
  EndPlayPre = { "ending", "Actor" }, EndPlayPost = { "ending", "Actor" },
}
for name, hook in pairs(ENGINE_HOOKS) do
  globals["Register" .. name .. "Hook"] = function(body)
    local function arguments(entry, lend)
      local list = with_context(hook[2])(entry, lend)
      if hook[3] then list[2] = lend(parameters.of("World", objects.instance(hook[3]) or habits.nothing(hook[3]))) end
      return list
    end
    local entry = { kind = "hook", name = name, body = body, when = hook[1], class = hook[2], skipped = 1 }
    entry.arguments, entry.is_active = arguments, while_there_is(hook[2])
    add(entry, "Register" .. name .. "Hook")
  end
end

-- The console and the keyboard

--- What is typed after a command: numbers, and words that the handler is seen to wait for.
---@param entry Entry
---@return string[]
local function typed_after(entry)
  local label, typed = "typed after " .. entry.name, {}
  local cell, described = choices.cell_for(label), usage.describe(entry.parameters[2] or "")
  for place = 1, choices.pick(cell, label, { 1, 1, 2, 2, 0, 3, 4 }) do
    local word = label .. " " .. place
    local is_a_word = choices.chance(choices.cell_for(word), "word " .. word, 0.65)
    typed[place] = is_a_word and guesses.text(described, word, "Some" .. word:gsub("%W", "")) or "1"
  end
  native.stand_in_used("words after the command")
  return typed
end

for _, name in ipairs({ "RegisterConsoleCommandHandler", "RegisterConsoleCommandGlobalHandler" }) do
  globals[name] = function(command, body)
    local function arguments(entry)
      local typed = entry.parameters[1] and typed_after(entry) or {}
      return { table.concat({ tostring(command), native.unpack(typed) }, " "), typed, stand_ins.new("Ar"), n = 3 }
    end
    local entry = { kind = "command", name = tostring(command), body = body, when = "now and then", skipped = 3 }
    entry.arguments = arguments
    add(entry, name)
  end
end

for _, name in ipairs({ "ProcessConsoleExec", "CallFunctionByNameWithArguments", "ULocalPlayerExec" }) do
  for _, side in ipairs({ "Pre", "Post" }) do
    globals["Register" .. name .. side .. "Hook"] = function(body)
      local function arguments(entry, lend)
        local list = with_context("PlayerController")(entry, lend)
        local place = name == "ULocalPlayerExec" and 3 or 2
        list[place], list[place + 1] = "command", name == "ProcessConsoleExec" and { "command" } or stand_ins.new("Ar")
        return list
      end
      local entry = { kind = "hook", name = name .. side, body = body, when = "now and then", skipped = 1 }
      entry.arguments, entry.is_active = arguments, while_there_is("PlayerController")
      add(entry, "Register" .. name .. side .. "Hook")
    end
  end
end

---@param key any
---@param modifiers any
---@return string
local function chord(key, modifiers)
  local names = {}
  for _, modifier in ipairs(type(modifiers) == "table" and modifiers or {}) do
    names[#names + 1] = habits.key_names[modifier]
  end
  table.sort(names)
  names[#names + 1] = habits.key_names[key] or tostring(key)
  return table.concat(names, "+")
end

function globals.RegisterKeyBind(key, modifiers, body)
  native.expect(type(key) == "number", key, "the key of RegisterKeyBind", "number")
  local entry = { kind = "keybind", name = chord(key, modifiers), body = body or modifiers, when = "now and then" }
  entry.thread = threads.MAIN
  add(entry, "RegisterKeyBind")
end
globals.RegisterKeyBindAsync = globals.RegisterKeyBind

function globals.IsKeyBindRegistered(key, modifiers)
  local name = chord(key, modifiers)
  return entries.of("keybind", function(entry) return entry.name == name end)[1] ~= nil
end
