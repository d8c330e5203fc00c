-- Uses the standard library. Plain LuaJIT and the sandbox must give the same lines.
local lines, scratch = {}, ...

local function try(name, body)
  local results = (function(...) return { n = select("#", ...), ... } end)(pcall(body))
  -- Errors are worded differently.
  local count = results[1] and results.n or 1
  for place = 1, count do results[place] = tostring(results[place]) end
  lines[#lines + 1] = name .. ": " .. table.concat(results, "|", 1, count)
end

local function holding(text, mode)
  local file = assert(io.open(scratch, "wb"))
  file:write(text)
  file:close()
  return assert(io.open(scratch, mode or "rb"))
end

for _, text in ipairs({ "1,2", " -1.5e2x", "0x1F 7", ".5.5", "+3\n4", "abc", "", "12" }) do
  try("read numbers from " .. text:gsub("\n", " "), function() return holding(text):read("*n", 1, "*n") end)
end
try("read lines", function() return holding("a\n\nb"):read("*l", "*L", "*l", "*l", "*a") end)
try("read counts", function() return holding("abc"):read(0, 2, 5, 0) end)
try("read all twice", function() return holding("abc"):read("*a", "*a") end)
try("read badly", function() return holding("abc"):read("*x") end)
try("lines with formats", function() return holding("1 2\n3"):lines("*n", "*n")() end)
try("seek", function()
  local file = holding("abcdef", "r+b")
  return file:seek("end"), file:seek("set", 2), not file:write("X", 1), file:seek("cur", -3), file:read("*a")
end)
try("append", function()
  local file = holding("ab", "ab")
  file:write("c")
  file:close()
  return io.lines(scratch)()
end)
try("closed", function()
  local file = holding("")
  return io.type(file), file:close(), io.type(file), tostring(file), io.type(1), (pcall(file.read, file))
end)
try("remove", function() return holding(""):close(), os.remove(scratch), (io.open(scratch)), (os.remove(scratch)) end)

for _, seconds in ipairs({ 0, 951782400, 1709251199, 4107542400 }) do
  -- Plain LuaJIT's `os.time` is in the machine's zone, which its `os.date` then undoes.
  try("time and date at " .. seconds, function() return os.time(os.date("*t", seconds)) end)
end
try("time overflows", function() return os.date("%Y-%m-%d %H", os.time({ year = 2023, month = 14, day = 31 })) end)
try("time lacks a day", function() return os.time({ year = 2023, month = 1 }) end)
try("locale", function() return os.setlocale(), os.setlocale("C"), os.setlocale("no such") end)

try("load", function() return load("return x, ...", "name", "t", { x = 1 })(2) end)
try("load in pieces", function()
  local pieces = { "return ", "4" }
  return load(function() return table.remove(pieces, 1) end)()
end)
try("load badly", function() return loadstring("return +", "=name") end)
try("wrap", function() return coroutine.wrap(function(a) return coroutine.yield(a, 2) end)(1) end)
try("resume the dead", function()
  local thread = coroutine.create(function() error({}) end)
  return (coroutine.resume(thread)), coroutine.status(thread), coroutine.resume(thread)
end)
try("collect", function() return collectgarbage(), type(collectgarbage("count")) end)
try("pairs", function() return pairs({}) == next, select("#", ipairs({})) end)

try("libraries", function() return require("package") == package, require("debug") == debug, require("os") == os end)
try("preload", function()
  package.preload.given = function(name) return name end
  return require("given"), package.loaded.given
end)
try("loaders", function()
  table.insert(package.loaders, 2, function(name) return name == "made" and function() end or "\n\tnot mine" end)
  return #package.loaders, require("made"), select(2, pcall(require, "other")):match("not mine")
end)
try("searchpath", function() return package.searchpath("no.such", "a/?.lua;?/init.lua") end)
try("module", function()
  loadstring("module('outer.inner', package.seeall) size = type(print)")()
  local inner = rawget(_G, "outer").inner
  return inner.size, inner._NAME, inner._PACKAGE, inner._M == package.loaded["outer.inner"], rawget(_G, "size")
end)
try("module in conflict", function() return loadstring("module('print')")() end)

return table.concat(lines, "\n")
