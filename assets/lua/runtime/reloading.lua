-- Runs a file again, and carries its top-level locals over. docs/debugger.md says which are kept.
--
-- The new version first runs with locals of its own, so that what its top level adds to a list is not added twice.
-- Its functions are then joined to the old variables.

---@type Native, table, table<string, function>
local native, _, entry_points = ...
local error, ipairs, next, rawequal, rawget, rawset, type = error, ipairs, next, rawequal, rawget, rawset, type
local debug = native.debug
local getinfo, getlocal, getregistry = debug.getinfo, debug.getlocal, debug.getregistry
local getmetatable, setmetatable = debug.getmetatable, debug.setmetatable
local getupvalue, setupvalue = debug.getupvalue, debug.setupvalue
local upvalueid, upvaluejoin = debug.upvalueid, debug.upvaluejoin
local globals = _G

local CAN_HOLD = { table = true, ["function"] = true, thread = true }
local IS_CONSTANT = { number = true, string = true, boolean = true, ["nil"] = true, ["function"] = true }

--- One function's upvalue.
---@alias Cell { body: function, place: integer }

---@param thread thread
---@param add fun(value: any)
local function add_variables(thread, add)
  local level = 0
  while getinfo(thread, level, "f") do
    add(getinfo(thread, level, "f").func)
    local place = 1
    while getlocal(thread, level, place) do
      local _, value = getlocal(thread, level, place)
      add(value)
      place = place + 1
    end
    level = level + 1
  end
end

--- Every table, function and coroutine that there is a way to.
---@return any[]
local function whole_heap()
  local found, seen = {}, { [native.threads[1]] = true }
  local function add(value)
    if CAN_HOLD[type(value)] and not seen[value] then seen[value], found[#found + 1] = true, value end
  end
  add(globals)
  add(getregistry())
  for _, holder in ipairs(found) do
    if type(holder) == "table" then
      for key, value in next, holder do
        add(key)
        add(value)
      end
      add(getmetatable(holder))
    elseif type(holder) == "function" then
      for place = 1, getinfo(holder, "u").nups do
        local _, value = getupvalue(holder, place)
        add(value)
      end
    else
      add_variables(holder, add)
    end
  end
  return found
end

--- By key: the upvalues that are one of the file's top-level locals.
---@param heap any[]
---@param path string
---@return table<string, Cell[]>
local function cells_of(heap, path)
  local cells = {}
  for _, body in ipairs(heap) do
    for place = 1, type(body) == "function" and getinfo(body, "u").nups or 0 do
      local key = native.file_local_key(path, (getupvalue(body, place)), body)
      if key then
        cells[key] = cells[key] or {}
        cells[key][#cells[key] + 1] = { body = body, place = place }
      end
    end
  end
  return cells
end

---@param cell Cell
---@return any
local function value_of(cell)
  local _, value = getupvalue(cell.body, cell.place)
  return value
end

--- Gives the old table the new one's functions. `replaced` gets each value that is to give way to another.
---@param old any
---@param new any
---@param replaced table
local function merge(old, new, replaced)
  if type(old) ~= "table" or type(new) ~= "table" or rawequal(old, new) or replaced[new] then return end
  replaced[new] = old
  for key, value in next, new do
    local earlier = rawget(old, key)
    if type(value) == "function" then
      rawset(old, key, value)
    else
      merge(earlier, value, replaced)
    end
  end
  merge(getmetatable(old), getmetatable(new), replaced)
end

---@param heap any[]
---@param replaced table
local function replace_everywhere(heap, replaced)
  for _, holder in ipairs(heap) do
    if type(holder) == "table" then
      for key, value in next, holder do
        if replaced[value] then rawset(holder, key, replaced[value]) end
      end
      if replaced[getmetatable(holder)] then setmetatable(holder, replaced[getmetatable(holder)]) end
    elseif type(holder) == "function" and getinfo(holder, "S").what ~= "C" then
      for place = 1, getinfo(holder, "u").nups do
        local _, value = getupvalue(holder, place)
        if replaced[value] then setupvalue(holder, place, replaced[value]) end
      end
    end
  end
end

--- Decides one local's value. What the user has edited takes its new one.
---@param was FileLocal
---@param is FileLocal
---@param old Cell
---@param value any What the new version has given it.
---@param replaced table
local function carry(was, is, old, value, replaced)
  local earlier, is_edited = value_of(old), was.declaration ~= is.declaration
  if is_edited or not is.is_state and IS_CONSTANT[type(value)] then
    if type(earlier) == "function" and type(value) == "function" then replaced[earlier] = value end
    setupvalue(old.body, old.place, value)
    if is_edited then native.note_local(is.name, false) end
    return
  end
  merge(earlier, value, replaced)
  if type(earlier) == "table" and type(value) == "table" then
    for field, code in next, is.fields do
      if was.fields[field] ~= code then rawset(earlier, field, rawget(value, field)) end
    end
  end
  native.note_local(is.name, true)
end

---@class Reload
---@field path string
---@field was table<string, FileLocal>
---@field is table<string, FileLocal>
---@field cells table<string, Cell[]> Of the old versions.
---@field chunk? function
---@field result? any

---@type Reload?
local reload

function entry_points.compile()
  local path = native.arguments()
  local was = native.compiled_as[path] and native.file_locals(native.compiled_as[path]) or {}
  local chunk, reason = native.compile(path, true)
  if not chunk then error(reason, 0) end
  local is, cells = native.file_locals(native.compiled_as[path]), cells_of(whole_heap(), path)
  -- To make a world or a unit again would leave one of the two with no holder.
  for key, old in next, cells do
    local is_same = was[key] and is[key] and was[key].declaration == is[key].declaration
    if is_same and type(value_of(old[1])) == "userdata" then native.kept[key] = value_of(old[1]) end
  end
  reload = { path = path, was = was, is = is, cells = cells, chunk = chunk }
end

function entry_points.reload()
  if reload then reload.result = native.call(reload.chunk, native.module_of(reload.path)) end
end

--- It follows even if the new version failed, since some of its functions may be in place.
function entry_points.carry_locals()
  if not reload then return end
  local done, replaced, name = reload, {}, native.module_of(reload.path)
  local module = name and native.modules[name]
  if name and done.result ~= nil then native.modules[name] = done.result end
  reload, native.kept = nil, {}
  local heap = whole_heap()
  for key, cells in next, cells_of(heap, done.path) do
    local old = done.was[key] and done.is[key] and done.cells[key] and done.cells[key][1]
    local is_old, has_carried = {}, false
    for _, cell in ipairs(done.cells[key] or {}) do is_old[upvalueid(cell.body, cell.place)] = true end
    for _, cell in ipairs(cells) do
      if old and not is_old[upvalueid(cell.body, cell.place)] then
        if not has_carried then carry(done.was[key], done.is[key], old, value_of(cell), replaced) end
        has_carried = true
        upvaluejoin(cell.body, cell.place, old.body, old.place)
      end
    end
  end
  merge(module, done.result, replaced)
  replace_everywhere(heap, replaced)
end
