-- Reads how a script uses a name, which says more about its value than the name does.
local native = ...

local usage = {}

local files = {}
local function code_of(file)
  files[file] = files[file] or native.code_of(file)
  return files[file]
end

local function finds(code, patterns, name)
  for _, pattern in ipairs(patterns) do
    if code:find((pattern:gsub("@", "%%f[%%w_]" .. name .. "%%f[^%%w_]"))) then return true end
  end
end

-- In order of weight. The @ stands for the name.
local SHAPES = {
  { "box", "@:unbox", "@:store", "Box%.unbox%([%w_.]*@%)" },
  { "object", "@%.[_%a][%w_]", "@%.[^xyz.%s]", "@:[_%a]" },
  { "list", "@%[", "#[%w_.]*@[^.:%w_]", "pairs%([%w_.]*@%)", "unpack%([%w_.]*@%)" },
  { "number", "@%s*[<>]", "[<>]=?%s*[%w_.]*@[^.:%[(]", "for [%w_]+ = [^\n]*@%s*do", "for [%w_]+ = [%w_.]*@," },
}
local RESULT_IS_NUMBER = { "@%b()%s*[<>]", "[<>]=?%s*[%w_.:]*@%b()[^.:%[]", "for [%w_]+ = [^\n]*@%b()%s*do" }
local RESULT_IS_OBJECT = { "@%b()%.[_%a][%w_]", "@%b():", "@%b()%[" }
local CALLED = { "@%s*[(\"'{]" }

local function shape_in(code, name)
  for _, shape in ipairs(SHAPES) do
    if finds(code, { unpack(shape, 2) }, name) then
      return shape[1], code:match("%f[%w_]" .. name .. ":([%w_]+)")
    end
  end
end

-- The variables that take the value of `key`, or its results, on this line.
local function receivers(line, key, is_call)
  local left, right = line:match("^%s*([%w_.,%s]-)%s*=([^=].*)$")
  local after = right and right:match("%f[%w_]" .. key .. "%f[^%w_]%s*(.*)$")
  if after and is_call then after = after:match("^%b()%s*(.*)$") or "" end
  local names = {}
  if after and (after:find("^,?%s*$") or after:find("^or%s") or after:find("^%-%-")) then
    for name in left:gsub("^local%s", ""):gmatch("([%w_]+)%s*%f[,%z]") do names[#names + 1] = name end
  end
  return names
end

local function describe(name, line, code)
  local shape, method = shape_in(line, name)
  if not shape then shape, method = shape_in(code, name) end
  return { name = name, shape = shape, method = method }
end

local function read(key, is_call, file, line)
  local code = file and code_of(file) or ""
  line = line .. "\n"
  local facts = { is_called = finds(line, CALLED, key), receivers = {} }
  for place, name in ipairs(receivers(line, key, is_call)) do
    facts.receivers[place] = describe(name, line, code)
    facts.is_called = facts.is_called or finds(code, { "[^.:%w_]@%s*%(" }, name)
  end
  if is_call then
    local shape = finds(line, RESULT_IS_OBJECT, key) and "object" or finds(line, RESULT_IS_NUMBER, key) and "number"
    facts.key = { name = key, shape = shape or nil, method = line:match("%f[%w_]" .. key .. "%b():([%w_]+)") }
    facts.is_iterator = line:find("^%s*for .* in ")
  else
    facts.key, facts.is_spelled = describe(key, line, code), finds(line, { "@" }, key)
    facts.must_be_there = finds(line, { "@[.:%[]", "@%s*[-+*/<>]", "[-+*/<>]=?%s*self%.@" }, key)
  end
  return facts
end

local known = {}

-- What the running line does with `key`: a field that it reads, or a function that it calls.
function usage.of(key, is_call)
  local site, file, line = native.running_line()
  local id = site .. (is_call and "(" or ".") .. key
  known[id] = known[id] or read(key, is_call, file, line)
  return known[id]
end

-- The variables of the `for` loop on the running line.
function usage.loop_variables()
  local site, file, line = native.running_line()
  if not known[site] then
    known[site] = {}
    for name in (line:match("for%s(.-)%sin%s") or ""):gmatch("[%w_]+") do
      table.insert(known[site], describe(name, line, code_of(file)))
    end
  end
  return known[site]
end

local fields, globals, files_read = {}, {}, 0

local function read_new_files()
  local code = code_of(files_read)
  if not code then return end
  for name in code:gmatch("self%.([%w_]+)%s*=[^=]") do fields[name] = true end
  for name in ("\n" .. code):gmatch("\n%s*function%s+([%w_]+)%s*%(") do globals[name] = true end
  -- A table's fields look the same, but for their comma and their indent.
  for indent, name, value in ("\n" .. code):gmatch("\n([ \t]*)([%a_][%w_]*)%s*=([^=][^\n]*)") do
    globals[name] = globals[name] or indent == "" or not value:find("[,{]%s*$")
  end
  files_read = files_read + 1
  return read_new_files()
end

-- Whether a mod sets this field of a `self`, and so may expect to find it nil at first.
function usage.is_own_field(name)
  read_new_files()
  return fields[name]
end

function usage.is_own_global(name)
  read_new_files()
  return globals[name]
end

return usage
