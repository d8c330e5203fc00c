-- Takes away what would let a script reach the machine or Tenure itself, unless the user trusts it.
-- docs/limits.md says what that promises.
local native, engine = ...
local error, select, type = error, select, type
local real, getinfo, getlocal, getupvalue, setupvalue =
  native.real, debug.getinfo, debug.getlocal, debug.getupvalue, debug.setupvalue

-- By name: how to get a module that reaches native code.
native.unsafe_modules = { ffi = real.package.preload.ffi }

if native.is_trusted() then
  local root, quit = native.project_root(), engine.Application.quit
  local function in_project(path) return (path:find("^[/\\]") or path:find("^%a:")) and path or root .. "/" .. path end

  function io.open(path, ...) return real.io.open(in_project(path), ...) end
  function io.lines(path, ...) return real.io.lines(in_project(path), ...) end
  function os.remove(path) return real.os.remove(in_project(path)) end
  function os.rename(from, to) return real.os.rename(in_project(from), in_project(to)) end
  io.popen, io.tmpfile, io.type = real.io.popen, real.io.tmpfile, real.io.type
  os.execute, os.getenv, os.tmpname, native.loadlib = real.os.execute, real.os.getenv, real.os.tmpname, real.package.loadlib

  local input, output = io.input, io.output
  function io.input(file) return input(type(file) == "string" and assert(io.open(file)) or file) end
  function io.output(file) return output(type(file) == "string" and assert(io.open(file, "w")) or file) end

  -- It ends the run, and not the inspector.
  function os.exit() quit() end
  return
end

local function refusing(what)
  return function() return native.refuse(what) end
end
os.execute, io.popen, native.loadlib = refusing("run a program"), refusing("run a program"), refusing("load a native library")
function os.getenv() return nil end
function os.exit() error(select(2, native.refuse("end the process")), 0) end
native.unsafe_modules.ffi = jit and function() error(select(2, native.refuse("use the ffi")), 0) end

local function nothing() end
jit = jit and {
  arch = jit.arch, os = jit.os, version = jit.version, version_num = jit.version_num,
  on = nothing, off = nothing, flush = nothing, opt = { start = nothing },
  status = function() return false end,
}

-- `debug` sees into the scripts' own functions, and into neither ours nor C's.

debug = { traceback = debug.traceback, getmetatable = getmetatable, getfenv = getfenv, sethook = nothing, gethook = nothing }

local find, running = string.find, coroutine.running

local function is_a_scripts(info) return info ~= nil and info.what ~= "C" and not find(info.source, "^=<tenure>/") end

-- In Lua 5.4 `with` stays on the stack through its tail call.
local OWN_LEVELS = native.is_54 and 2 or 1

-- Fills in the thread, and counts a level of the running one from the script's function.
local function located(thread, ...)
  if type(thread) ~= "thread" then return false, type(thread) == "number" and thread + OWN_LEVELS or thread, ... end
  if thread == running() then return located(...) end
  return thread, ...
end

local function with(look, thread, ...)
  if thread then return look(thread, ...) end
  return look(...)
end

function debug.getinfo(...)
  local thread, target, what = located(...)
  local info = with(getinfo, thread, target, what or "flnSu")
  if info and type(target) ~= "function" and not is_a_scripts(with(getinfo, thread, target, "S")) then info.func = nil end
  return info
end

function debug.getlocal(...)
  local thread, target, place = located(...)
  if type(target) == "function" then return getlocal(target, place) end
  local name, value = with(getlocal, thread, target, place)
  -- A slot without a name may hold what one of our functions left there.
  if name and not name:find("temporary%)") and is_a_scripts(with(getinfo, thread, target, "S")) then return name, value end
  return nil
end

local function is_open_to_scripts(holder) return type(holder) == "function" and is_a_scripts(getinfo(holder, "S")) end

function debug.getupvalue(holder, place)
  if is_open_to_scripts(holder) then return getupvalue(holder, place) end
end

function debug.setupvalue(holder, place, value)
  if is_open_to_scripts(holder) then return setupvalue(holder, place, value) end
end
