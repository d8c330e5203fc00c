-- Sets Lua's standard library up, and sends what it prints to the capture.
local native, engine = ...
local concat, error, select, tostring, type = table.concat, error, select, tostring, type

-- Compiled loops never see the watchdog's hook, and calls into C are slower from them. Nor does the
-- compiler expect the tables that coverage probes put among a function's numbers.
if jit then
  jit.off()
  jit.on = function() end
  table.new, table.clear = require("table.new"), require("table.clear")
end

-- The libraries as they are, for our own Lua and for trusted scripts.
native.debug, native.real = debug, { io = io, os = os, jit = jit, package = package, ipairs = ipairs }
local function nothing() end
math.randomseed(native.seed())

if not native.unreal_host() then
  stingray, s3d = engine, engine
  for name, value in pairs(engine) do
    _G[name] = value
  end
end

local new_table = native.new_table
function engine.Script.new_array(items) return new_table(items, 0) end
function engine.Script.new_map(fields) return new_table(0, fields) end
engine.Script.new_table = new_table

-- Output

local function join(separator, ...)
  local texts = { ... }
  for i = 1, select("#", ...) do
    texts[i] = tostring(texts[i])
  end
  return concat(texts, separator)
end

-- What io.write has left of a line.
local unfinished = ""

local function write(...)
  local text = join("", ...)
  local lines, rest = text:match("^(.*)\n(.*)$")
  if lines then native.print(unfinished .. lines) end
  unfinished = rest or unfinished .. text
end

function print(...)
  local line = unfinished .. join("\t", ...)
  unfinished = ""
  native.print(line)
end

function native.flush()
  if unfinished ~= "" then
    native.print(unfinished)
    unfinished = ""
  end
end

local console = { flush = nothing, setvbuf = nothing }
function console:write(...)
  write(...)
  return self
end

native.console = console

-- Coroutines: an error's place is noted while the coroutine's stack still stands.

local create, resume = coroutine.create, coroutine.resume

-- LuaJIT would let coroutines nest until the process ran out of stack.
local MOST_NESTED, nested = 200, 0

local threads, is_debugged = native.threads, native.is_debugged()

local function noted(thread, ok, ...)
  threads[nested + 1], nested = nil, nested - 1
  if is_debugged then native.resumed(thread) end
  if not ok then native.coroutine_failed(thread, (...)) end
  return ok, ...
end

local function thrown_on(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

local function resume_noting(thread, ...)
  if type(thread) ~= "thread" then
    error("bad argument #1 to 'resume' (coroutine expected, got " .. type(thread) .. ")", 0)
  elseif nested == MOST_NESTED then
    return false, "stack overflow: coroutines are nested " .. MOST_NESTED .. " deep"
  end
  if is_debugged then native.resuming(thread) end
  nested = nested + 1
  threads[nested + 1] = thread
  if is_debugged then native.pass_hook_on() end
  return noted(thread, resume(thread, ...))
end
coroutine.resume = resume_noting

function coroutine.wrap(body)
  local thread = create(body)
  return function(...) return thrown_on(resume_noting(thread, ...)) end
end
