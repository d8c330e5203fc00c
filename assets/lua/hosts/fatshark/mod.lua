-- The object that `get_mod` gives: what both games' frameworks offer a mod.
local native, use = ...
local stand_ins, steps, entries = use("/stand_ins/guessing"), use("steps"), use("entries")
local hooks, packages, globals = use("hooks"), use("game/packages"), use("game/globals")
local choices, habits = use("choices"), use("host/habits")
use("game/classes")

local Mod = {}
Mod.__index = Mod

-- By object: what the framework knows of each mod, which the mod itself does not see.
local states = setmetatable({}, { __mode = "k" })

local function state_of(object)
  return states[object] or error("call a mod's functions with a colon, as in mod:get(...)", 0)
end

local function create(name)
  local object = setmetatable({}, Mod)
  states[object] = {
    name = name, object = object, is_enabled = true, data = {},
    settings = {}, widgets = {}, texts = {}, tables = {}, commands = {}, packages = {}, remote_calls = {}, paths = {},
    hud_paths = {}, components = {}, patched = {},
  }
  return states[object]
end

local function constant(value) return function() return value end end
local function nothing() end

function Mod:get_name() return state_of(self).name end
function Mod:get_readable_name() return state_of(self).data.name or state_of(self).name end
function Mod:get_description() return state_of(self).data.description end
function Mod:is_enabled() return state_of(self).is_enabled end

function Mod:get_internal_data(key)
  local state = state_of(self)
  local own = { name = state.name, readable_name = self:get_readable_name(), is_enabled = state.is_enabled }
  if own[key] ~= nil then return own[key] end
  return state.data[key]
end

-- Settings and texts

local function copy(value) return type(value) == "table" and _G.table.clone(value) or value end

-- Mods make a setting for each of the game's breeds or items, whose names are made up here.
function Mod:get(id)
  local settings = state_of(self).settings
  local value = settings[native.traces.key(id, settings)]
  if value == nil and type(id) == "string" and string.find(id, "some_", 1, true) then
    native.stand_in_used("setting " .. id)
    return choices.chance(choices.cell_for(id), id, 0.7)
  end
  return copy(value)
end

function Mod:set(id, value, is_announced)
  state_of(self).settings[id] = copy(value)
  if is_announced and self.on_setting_changed then steps.part("on_setting_changed", self.on_setting_changed, id) end
end

local function format(text, ...)
  local ok, formatted = pcall(_G.string.format, tostring(text), ...)
  return ok and formatted or tostring(text)
end

function Mod:localize(id, ...)
  local translations = state_of(self).texts[id]
  local text = type(translations) == "table" and translations.en
  return text and format(text, ...) or "<" .. tostring(id) .. ">"
end

for _, name in ipairs({ "echo", "notify", "info", "warning", "error", "chat_broadcast" }) do
  Mod[name] = function(self, ...) print("[" .. state_of(self).name .. "] " .. format(...)) end
end
function Mod:echo_localized(...) self:echo("%s", self:localize(...)) end
function Mod:chat_whisper(_, text) self:echo("%s", text) end
Mod.debug, Mod.dump, Mod.dump_to_file, Mod.dtf = nothing, nothing, nothing, nothing
Mod.add_global_localize_strings, Mod.handle_transition = nothing, constant(true)

function Mod:persistent_table(name, default)
  local state = state_of(self)
  state.tables[name] = state.tables[name] or default or {}
  native.roots[("get_mod(%q):persistent_table(%q)"):format(state.name, tostring(name))] = state.tables[name]
  return state.tables[name]
end

-- Hooks

for _, style in ipairs({ "hook", "hook_safe", "hook_origin" }) do
  Mod[style] = function(self, ...) hooks.add(state_of(self), style, ...) end
end
function Mod:hook_enable(...) hooks.switch(state_of(self), true, ...) end
function Mod:hook_disable(...) hooks.switch(state_of(self), false, ...) end
function Mod:enable_all_hooks() hooks.switch_all(state_of(self), true) end
function Mod:disable_all_hooks() hooks.switch_all(state_of(self), false) end
function Mod:hook_require(path, body) hooks.on_require(state_of(self), path, body) end

-- Code

local function results_of(ok, ...)
  if ok then return ... end
end

function Mod:pcall(body, ...) return steps.part("mod:pcall", body, ...) end
function Mod:dofile(path) return results_of(steps.part(tostring(path), globals.dofile, path)) end
Mod.io_dofile = Mod.dofile
function Mod:io_dofile_unsafe(path) return globals.dofile(path) end

-- These take a folder, a name, an extension and the chunk's argument.
local function run_file(folder, name, _, argument)
  local path = (folder and folder ~= "" and folder .. "/" or "") .. tostring(name)
  local found = native.find_script(path)
  local chunk = found and assert(native.compile(found))
  if chunk then return true, chunk(argument) end
  return false
end
function Mod:io_exec_unsafe(...) return (run_file(...)) end
function Mod:io_exec_unsafe_with_return(...) return (select(2, run_file(...))) end
function Mod:io_exec(...) return results_of(steps.part("mod:io_exec", Mod.io_exec_unsafe, self, ...)) or false end
function Mod:io_exec_with_return(...)
  return results_of(steps.part("mod:io_exec", Mod.io_exec_unsafe_with_return, self, ...))
end

function Mod:original_require(path) return globals.unpatched(path) end
function Mod:get_require_store(path) return { native.modules[path] } end
function Mod:remove_require_path(path) globals.run_anew[path] = nil end

function Mod:add_require_path(path)
  table.insert(state_of(self).paths, path)
  globals.run_anew[path] = true
end

function Mod:io_read_content(path, extension) return (native.read_file(path .. "." .. (extension or "lua"))) end

-- It leaves out empty lines and comments.
function Mod:io_read_content_to_table(...)
  local lines = {}
  for line in (self:io_read_content(...) or ""):gmatch("[^\r\n]+") do
    line = line:match("^%s*(.-)%s*$")
    if line ~= "" and not line:find("^%-%-") then lines[#lines + 1] = line end
  end
  return lines
end

function Mod:register_hud_component(component)
  local class = rawget(_G, component.class_name)
  if type(class) == "table" then table.insert(state_of(self).components, { class = class, name = component.class_name }) end
  return true
end

function Mod:register_hud_element(element)
  self:add_require_path(element.filename)
  state_of(self).hud_paths[element.filename] = true
  return true
end

-- The game drives the object that `init_view_function` gives (VMF's custom_views.lua).
local function add_view(state, name, object)
  for _, method in ipairs({ "on_enter", "update", "on_exit", "destroy" }) do
    local body, title = type(object) == "table" and not stand_ins.name_of(object) and object[method], name .. "." .. method
    if type(body) == "function" then
      local entry = entries.by_name[title]
        or entries.add({ mod = state, kind = "callback", name = title, body = body, method = method, class_name = name })
      entry.leading = { object }
    end
  end
end

function Mod:register_view(view)
  local state, name = state_of(self), "view " .. tostring(view.view_name)
  local body = view.view_settings and view.view_settings.init_view_function
  if type(body) == "function" then
    entries.add({
      mod = state, kind = "callback", name = name, body = body, method = "init", class_name = "views",
      on_result = function(object) add_view(state, name, object) end,
    })
  end
  return true
end

-- Commands and messages

function Mod:command(name, description, body)
  local state = state_of(self)
  body = body or description
  if type(body) ~= "function" then error("the command " .. tostring(name) .. " needs a function", 0) end
  local entry = state.commands[name]
    or entries.add({ mod = state, kind = "command", name = "/" .. tostring(name), body = body, role = "typed" })
  entries.set_body(entry, body)
  state.commands[name], entry.is_enabled = entry, true
  function entry.is_active() return entry.is_enabled end
end

local function command_switch(is_enabled, is_for_all)
  return function(self, wanted)
    for name, entry in pairs(state_of(self).commands) do
      if is_for_all or name == wanted then entry.is_enabled = is_enabled end
    end
  end
end
Mod.command_enable, Mod.enable_all_commands = command_switch(true), command_switch(true, true)
Mod.command_disable, Mod.disable_all_commands = command_switch(false), command_switch(false, true)
Mod.command_remove, Mod.remove_all_commands = Mod.command_disable, Mod.disable_all_commands

function Mod:network_register(name, body)
  local state = state_of(self)
  state.remote_calls[name] = state.remote_calls[name]
    or entries.add({ mod = state, kind = "callback", name = "message " .. tostring(name), body = body })
  entries.set_body(state.remote_calls[name], body)
end

function Mod:network_send(name, recipient, ...)
  local entry = state_of(self).remote_calls[name]
  if entry and (recipient == "all" or recipient == "local") then
    steps.part(entry.name, entry.body, use("game/level").local_character.peer_id, ...)
  end
end

-- The mod's own packages, under its name

function Mod:load_package(name, callback, is_blocking)
  local state = state_of(self)
  local earlier = state.packages[name]
  if earlier and is_blocking and not earlier.is_ready then return packages.finish(earlier) end
  if earlier then return self:error("%s is loaded already", name) end
  state.packages[name] = packages.request(name, state.name, callback and function() return callback(name) end)
  state.packages[name].is_the_frameworks = true
  if is_blocking then packages.finish(state.packages[name]) end
end

function Mod:unload_package(name)
  local state = state_of(self)
  if not state.packages[name] then return self:error("%s is not loaded", name) end
  packages.drop(state.packages[name])
  state.packages[name] = nil
end

function Mod:package_status(name)
  local request = state_of(self).packages[name]
  return request and (request.is_ready and "loaded" or "loading")
end

for name in habits.framework_lacks:gmatch("%S+") do Mod[name] = nil end

-- Mods add to it, so that every mod has the function.
_G[habits.mod_class], _G.CLASS[habits.mod_class], Mod.__class_name = Mod, Mod, habits.mod_class

-- The framework is a mod too, with many more functions than a mod has.
local function create_framework(name)
  local object = stand_ins.new(name, { class = Mod })
  states[object] = create(name)
  rawset(object, "deepcopy", copy)
  return object
end

return { create = create, create_framework = create_framework }
