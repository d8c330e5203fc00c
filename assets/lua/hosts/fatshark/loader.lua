-- Loads and unloads mods, and sends them their events.
local native, use = ...
local steps, entries, mods, stand_ins = use("steps"), use("entries"), use("mod"), use("/stand_ins/guessing")
local packages, globals, hooks = use("game/packages"), use("game/globals"), use("hooks")

local options = use("options")
local choices, habits, ordered = use("choices"), use("host/habits"), use("/stand_ins/ordered")

local loader = { all = {} }

local objects = {}
for _, name in ipairs({ "VMF", "DMF" }) do objects[name] = mods.create_framework(name) end

-- Stand-ins for the other mods that the player has in this run.
local others, is_in_folder = {}, {}

function _G.get_mod(name)
  if objects[name] then return objects[name] end
  native.stand_in_used("absence of the mod " .. tostring(name))
  -- One of the folder's own is yet to load.
  if others[name] == nil and type(name) == "string" then
    local is_installed = not is_in_folder[name:lower()] and choices.chance(choices.tape[1] or 0, "mod " .. name, 0.6)
    others[name] = is_installed and stand_ins.new(name, { word = name })
  end
  return others[name] or nil
end

function loader.send(event, ...)
  if event:find("^on_user_") and not habits.tells_of_users then return end
  for _, mod in ipairs(loader.all) do steps.send(mod, event, ...) end
end

local function add_keybind(mod, widget)
  local name = widget.function_name or widget.action or ""
  local body, is_held = rawget(mod.object, name), widget.keybind_trigger == "held"
  if type(body) == "function" then
    entries.add({ mod = mod, kind = "keybind", name = name, body = body, role = "typed", is_held = is_held })
  end
end

-- Each of a mod's three parts is a path, a function or a table.
local function run_part(part)
  if part == nil or type(part) == "table" then return part end
  local ok, result = steps.part("loading", type(part) == "string" and globals.dofile or part, part)
  return ok and type(result) == "table" and result or nil
end

-- By name: each mod as it was, whose settings and persistent tables stay.
local before_reload = {}

function _G.new_mod(name, parts)
  if objects[name] then error("there is a mod called " .. tostring(name) .. " already", 0) end
  local mod = mods.create(name)
  local earlier = before_reload[name] or mod
  mod.tables = earlier.tables
  objects[name], native.roots[("get_mod(%q)"):format(name)] = mod.object, mod.object
  table.insert(loader.all, mod)
  if steps.current then steps.current.mod = mod end
  parts = parts or {}
  mod.texts = run_part(parts.mod_localization) or {}
  mod.data = run_part(parts.mod_data) or {}
  mod.allows_rehooking = mod.data.allow_rehooking
  options.read(mod, mod.data.options and mod.data.options.widgets or mod.data.options_widgets)
  mod.settings = earlier.settings
  run_part(parts.mod_script)
  return mod.object
end

local HUD_METHODS = { "init", "on_enter", "update", "draw", "_draw_widgets", "on_exit", "destroy" }

-- The game calls these, and the search those too that the mod does not: they override the game's, or are named to it.
local function add_methods(mod, class, name)
  local methods = { unpack(HUD_METHODS) }
  for key, value in ordered(choices.is_tour and {} or class) do
    local is_own = type(value) == "function" and type(key) == "string" and native.is_a_mods(native.site_of(value))
    if is_own and not native.mods_call(key) and not _G.table.contains(methods, key) then methods[#methods + 1] = key end
  end
  for _, method in ipairs(methods) do
    if rawget(class, method) then
      entries.add({
        mod = mod, kind = "callback", name = name .. "." .. method, body = rawget(class, method),
        class = class, class_name = name, method = method,
      })
    end
  end
end

local function add_hud_element(mod, path)
  local class = globals.require(path)
  local name = type(class) == "table" and not stand_ins.name_of(class) and rawget(class, "__class_name")
  local is_hud = name and (mod.hud_paths[path] or (name .. path):lower():find("hud"))
  if not is_hud and not (name and name:find("View$") and not choices.is_tour) then return end
  add_methods(mod, class, name)
end

local function finish_loading(mod)
  for _, each in ipairs(mod.widgets) do add_keybind(mod, each.widget) end
  for _, path in ipairs(mod.paths) do steps.run({ what = "requiring " .. tostring(path), mod = mod }, add_hud_element, mod, path) end
  for _, component in ipairs(mod.components) do add_methods(mod, component.class, component.name) end
end

-- What a `.mod` file lists is loaded before it runs, and is the game's to release.
local bundles = {}

local function read_file(file)
  local chunk, reason = native.compile(file.path)
  file.description = (chunk or error(reason, 0))()
  if type(file.description) ~= "table" or type(file.description.run) ~= "function" then
    error(file.path .. ":1: a .mod file must return a table with a function called run", 0)
  end
end

local function run_file(file)
  for _, name in ipairs(file.description.packages or {}) do
    bundles[#bundles + 1] = packages.request(name, file.name)
    packages.finish(bundles[#bundles])
  end
  file.description.run()
end

local function load_file(file, files)
  if file.is_loaded or not file.description then return end
  file.is_loaded = true
  for _, name in ipairs(type(file.description.load_after) == "table" and file.description.load_after or {}) do
    if files[name] then load_file(files[name], files) end
  end
  local first = #loader.all + 1
  steps.run({ what = "loading " .. file.name, place = file.place }, run_file, file)
  for place = first, #loader.all do
    if loader.all[place].data.is_togglable then loader.switch(loader.all[place], true, true) end
  end
end

local files = {}

local function run_all()
  for _, file in ipairs(files) do load_file(file, files) end
  -- The frameworks' loaders update the mods once before they say so.
  loader.send("update", native.dt)
  for place = #loader.all, 1, -1 do steps.send(loader.all[place], "on_all_mods_loaded") end
  globals.require_patched()
  for _, mod in ipairs(loader.all) do finish_loading(mod) end
end

function loader.load_all()
  for place, found in ipairs(native.mod_files()) do
    local file = { name = found[1], path = found[2] }
    is_in_folder[file.name:lower()] = true
    file.place = native.add_hook(file.name, "load", file.path, 0)
    if not steps.run({ what = "reading " .. file.path, place = file.place, is_part = true }, read_file, file) then
      file.description = nil
    end
    files[place], files[file.name] = file, file
  end
  run_all()
end

-- What the frameworks do on the developer's key (dmf_loader.lua, vmf_loader.lua).
function loader.reload_all()
  for place = #loader.all, 1, -1 do steps.send(loader.all[place], "on_unload", false) end
  for _, mod in ipairs(loader.all) do
    for _, request in ordered(mod.packages) do packages.drop(request, true) end
    before_reload[mod.name], objects[mod.name] = mod, nil
  end
  hooks.remove_all()
  entries.retire_all()
  _G.table.clear(loader.all)
  for _, file in ipairs(files) do file.is_loaded = false end
  run_all()
  -- What the hooks at a level's start would have set is missing now.
  for _, mod in ipairs(loader.all) do mod.doubt = "the reload" end
end

function loader.unload_all()
  for place = #loader.all, 1, -1 do steps.send(loader.all[place], "on_unload", true) end
end

function loader.release_bundles()
  for _, request in ipairs(bundles) do packages.drop(request) end
  packages.unload_dropped()
end

function loader.reload(run_again)
  hooks.is_reloading = true
  steps.run({ what = "reloading a file" }, run_again)
  hooks.is_reloading = false
  globals.require_patched()
end

-- The frameworks' toggling.lua.
function loader.switch(mod, is_enabled, is_at_start)
  mod.is_enabled = is_enabled
  if is_enabled then hooks.switch_all(mod, true) end
  steps.send(mod, is_enabled and "on_enabled" or "on_disabled", is_at_start == true)
end

return loader
