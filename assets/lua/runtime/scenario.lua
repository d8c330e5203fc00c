-- What a scenario can do. docs/scenarios.md is its manual.
local native, engine, entry_points = ...
local error, globals, load, rawget, setfenv, setmetatable, tostring, type =
  error, _G, load, rawget, native.setfenv, setmetatable, tostring, type
local create, resume, running, yield =
  coroutine.create, coroutine.resume, coroutine.running, coroutine.yield
local main_world, release_world, worlds =
  engine.Application.main_world, engine.Application.release_world, engine.Application.worlds
local destroy_unit, spawn_unit, world_of = engine.World.destroy_unit, engine.World.spawn_unit, engine.Unit.world

local api = {}
native.scenario_api = api
local environment = setmetatable({}, {
  __index = function(_, name) return api[name] or globals[name] end,
  __newindex = globals,
})

local function need(value, wanted, what)
  if type(value) ~= wanted then error(what .. " must be a " .. wanted .. ", but is " .. tostring(value), 0) end
  return value
end

local function fail_if(reason)
  if reason then error(reason, 0) end
end

-- Time. Each action is a coroutine, so that it can wait.

local actions, count, current = {}, 0, nil

local function schedule(frame, is_at_end, thread)
  if need(frame, "number", "the frame") < 0 or frame > 1e9 or frame % 1 ~= 0 then
    error("the frame must be a whole number from 0 to 1e9, but is " .. frame, 0)
  end
  count = count + 1
  actions[count] = { thread = thread, is_at_end = is_at_end }
  native.schedule(frame, is_at_end, count)
end

local function perform(action)
  current = action
  local ok, reason = resume(action.thread)
  current = nil
  if not ok then error(reason, 0) end
end

function api.at(frame, action) schedule(frame, false, create(need(action, "function", "the action"))) end
function api.after(frame, action) schedule(frame, true, create(need(action, "function", "the action"))) end
api.frame = native.frame

function api.wait(frames)
  if not current or current.thread ~= running() then error("only an action of at() or after() can wait", 0) end
  schedule(native.frame() + need(frames or 1, "number", "the number of frames"), current.is_at_end, current.thread)
  yield()
end

function api.wait_until(condition)
  while not need(condition, "function", "the condition")() do api.wait(1) end
end

function api.mark(name) native.mark(tostring(name or "")) end

-- Input

function api.press(button) fail_if(native.button(need(button, "string", "the button"), true)) end
function api.release(button) fail_if(native.button(need(button, "string", "the button"), false)) end

function api.tap(button)
  api.press(button)
  schedule(native.frame() + 1, current and current.is_at_end or false, create(function() api.release(button) end))
end

function api.move_axis(axis, x, y)
  fail_if(native.axis(need(axis, "string", "the axis"), need(x, "number", "x"), need(y or 0, "number", "y")))
end

function api.move_cursor(x, y) api.move_axis("Mouse.cursor", x, y) end

-- Units, worlds and loads

function api.spawn(resource, ...)
  return spawn_unit(main_world() or error("there is no world to spawn in yet", 0), resource, ...)
end

function api.unit(name, place)
  local units = native.units_called(need(name, "string", "the unit's name"))
  return units[place or 1] or error(#units .. " live units have the name or resource '" .. name .. "'", 0)
end

function api.destroy(unit) destroy_unit(world_of(unit), unit) end

function api.release_world(world)
  if type(world) ~= "userdata" then world = worlds()[world or 1] or error("there is no such world", 0) end
  release_world(world)
end

function api.hold_load(name) native.hold_load(need(name, "string", "the name"), true) end
function api.finish_load(name) native.hold_load(need(name, "string", "the name"), false) end

-- Code

-- Gives the table and the key that a name such as "Game.player:jump" ends in, and whether that is a method.
local function locate(name)
  local owner, key
  for part in need(name, "string", "the function's name"):gmatch("[^.:]+") do
    if not key then
      owner = rawget(engine, part) and engine or globals
    else
      owner = owner[key]
      if owner == nil then error(name .. " does not exist: " .. key .. " is nil", 0) end
    end
    key = part
  end
  return owner, key or error("the function's name is empty", 0), name:find(":[^.]*$")
end

function api.call(name, ...)
  local owner, key, is_method = locate(name)
  local target = owner[key] or error(name .. " does not exist", 0)
  if is_method then return target(owner, ...) end
  return target(...)
end

function api.flow(node, inputs)
  return api.call(native.flow_function(need(node, "string", "the node's name")) or node, inputs or {})
end

function api.on_call(name, answer)
  local owner, key = locate(name)
  local original = owner[key] or error(name .. " does not exist", 0)
  need(answer, "function", "the answer")
  owner[key] = function(...)
    native.check(...)
    return answer(...)
  end
  return original
end

function api.reload(name)
  native.want_reload(native.find_script(need(name, "string", "the file")) or error("there is no script " .. name, 0))
end

api.console = native.evaluate

function entry_points.scenario()
  local chunk, reason = native.compile(native.scenario())
  return native.call(setfenv(chunk or error(reason, 0), environment))
end

function entry_points.act()
  local number = native.arguments()
  local action = actions[number]
  actions[number], native.is_by_hand = nil, false
  return perform(action)
end

function entry_points.act_by_hand()
  local text = native.arguments()
  native.print("> " .. text)
  native.is_by_hand = true
  local chunk, reason = load(text, "=console", "t", environment)
  return perform({ thread = create(chunk or error(reason, 0)), is_at_end = true })
end
