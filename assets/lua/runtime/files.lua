-- `io` in the sandbox. Files are read from the project. What is written stays in memory, where it
-- can be read again, and counts toward the memory limit.
local native = ...
local concat, error, select, setmetatable, tonumber, tostring, type, unpack =
  table.concat, error, select, setmetatable, tonumber, tostring, type, native.unpack
local console, max, min = native.console, math.max, math.min

-- By name: a file's contents in pieces, or false once it is removed.
local scratch = {}

local function key_of(path) return (tostring(path):lower():gsub("\\", "/"):gsub("^%./", "")) end

local function leaves_the_project(key)
  local depth = 0
  for part in key:gmatch("[^/]+") do
    depth = depth + (part == ".." and -1 or part == "." and 0 or 1)
    if depth < 0 then return true end
  end
  return key:find("^/") or key:find("^%a:")
end

-- Gives its pieces, or nil and the reason.
local function contents_of(path)
  local key = key_of(path)
  if scratch[key] then return scratch[key] end
  local text, reason
  if scratch[key] == nil and not key:find("^/") then text, reason = native.read_file(tostring(path)) end
  if text then return { text } end
  if scratch[key] == nil and leaves_the_project(key) then return native.refuse("read a file outside the project") end
  return nil, tostring(path) .. ": " .. (reason or "no such file in the project")
end

local File = {}
File.__index = File
function File:__tostring() return self.is_closed and "file (closed)" or "file" end

local function text_of(file)
  local pieces = file.pieces
  if file.is_closed then error("attempt to use a closed file", 0) end
  if #pieces > 1 then
    pieces[1] = concat(pieces)
    for place = #pieces, 2, -1 do pieces[place] = nil end
  end
  file.at = file.at or #pieces[1] + 1
  return pieces[1]
end

-- As `scanf` does, it takes as much as can be a number.
local function read_number(file, text)
  local start = text:match("^%s*()", file.at)
  local after = text:match("^[-+]?0[xX]%x+%.?%x*()", start)
  local exponent = after and "^[pP][-+]?%d+()" or "^[eE][-+]?%d+()"
  after = after or text:match("^[-+]?%d*%.?%d*()", start)
  file.at = text:match(exponent, after) or after
  return tonumber(text:sub(start, file.at - 1))
end

local function read_one(file, format)
  local text = text_of(file)
  local from, kind = file.at, type(format) == "string" and format:match("^%*?(.)") or format
  if kind == "a" then
    file.at = #text + 1
    return text:sub(from)
  elseif from > #text then
    return nil
  elseif type(kind) == "number" then
    file.at = min(from + kind, #text + 1)
    return text:sub(from, file.at - 1)
  elseif kind == "n" then
    return read_number(file, text)
  elseif kind and kind ~= "l" and kind ~= "L" then
    error("bad argument to 'read' (invalid format)", 0)
  end
  local found, after = text:match("^([^\n]*\n?)()", from)
  file.at = after
  return kind == "L" and found or (found:gsub("\r?\n?$", "", 1))
end

function File:read(...)
  local count, results = max(select("#", ...), 1), {}
  for place = 1, count do
    results[place] = read_one(self, (select(place, ...)))
    if results[place] == nil then return unpack(results, 1, place) end
  end
  return unpack(results, 1, count)
end

function File:lines(...)
  local formats = { ... }
  return function() return self:read(unpack(formats)) end
end

-- Without a place to be `at`, it is at the end, where writing costs no copy.
function File:write(...)
  if self.is_closed then error("attempt to use a closed file", 0) end
  if not self.is_writable then return nil, "the file was opened for reading" end
  local text = concat({ ... })
  if self.at and not self.appends and self.at <= #text_of(self) then
    self.pieces[1] = self.pieces[1]:sub(1, self.at - 1) .. text .. self.pieces[1]:sub(self.at + #text)
    self.at = self.at + #text
  else
    self.pieces[#self.pieces + 1], self.at = text, nil
  end
  return self
end

function File:seek(whence, offset)
  local length = #text_of(self)
  self.at = max(0, (whence == "set" and 0 or whence == "end" and length or self.at - 1) + (offset or 0)) + 1
  return self.at - 1
end

function File:close()
  self.is_closed = true
  return true
end

function File:flush() return true end
File.setvbuf = File.flush

local function open(path, mode)
  mode = mode or "r"
  local pieces, reason = { "" }, nil
  if not mode:find("w") then pieces, reason = contents_of(path) end
  if not pieces and not mode:find("a") then return nil, reason, 2 end
  local file = { pieces = pieces or { "" }, at = 1, is_writable = mode:find("[wa+]"), appends = mode:find("a") }
  if file.is_writable then scratch[key_of(path)] = file.pieces end
  return setmetatable(file, File)
end

local function opened(path, mode)
  local file, reason = open(path, mode)
  return file or error(reason, 0)
end

local names_made = 0
local function temporary_name()
  names_made = names_made + 1
  return "temporary " .. names_made
end

local input, output = setmetatable({ pieces = { "" } }, File), console

io = { open = open, stdin = input, stdout = console, stderr = console, flush = File.flush }
function io.tmpfile() return open(temporary_name(), "w+") end
function io.read(...) return input:read(...) end
function io.write(...) return output:write(...) end
function io.lines(path, ...) return (path and opened(path) or input):lines(...) end
function io.close(file) return (file or output) == console or (file or output):close() end

function io.input(file)
  input = type(file) == "string" and opened(file) or file or input
  return input
end

function io.output(file)
  output = type(file) == "string" and opened(file, "w") or file or output
  return output
end

local getmetatable = getmetatable
function io.type(file)
  return (file == console or getmetatable(file) == File) and (file.is_closed and "closed file" or "file") or nil
end

os.tmpname = temporary_name

local function move(from, to)
  local pieces, reason = contents_of(from)
  if not pieces then return nil, reason, 2 end
  scratch[key_of(from)] = false
  if to then scratch[key_of(to)] = pieces end
  return true
end
os.rename = move
function os.remove(path) return move(path) end
