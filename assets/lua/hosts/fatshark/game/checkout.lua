-- Holds what a mod hooks against the game's checkout. That loads only in part, so a name is missing only where the
-- source does not have it either.

---@type Native, fun(name: string): any
local native, use = ...
local choices, stand_ins = use("choices"), use("/stand_ins/guessing")

local checkout = {}

-- The tables that the game's scripts made, and the stand-ins for classes of which they know nothing.
---@type table<table, true>, table<table, true>
local real, unknown = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

---@param value any
function checkout.note_real(value)
  if type(value) == "table" and not stand_ins.name_of(value) then real[value] = true end
end

---@param value table
---@return boolean
function checkout.is_real(value) return real[value] == true end

---@param stand_in table
---@param name string
function checkout.note_stand_in(stand_in, name)
  -- The frameworks have classes too, and so may the other mods that a search makes up.
  local may_be_anothers = name:find("^[DV]MF") or not choices.is_tour
  unknown[stand_in] = not may_be_anothers and native.game_has_words(name) == false or nil
end

--- Only `scripts/` is sure to be published whole.
---@param path string
function checkout.check_absent_module(path)
  if native.has_checkout() and path:find("^scripts/") then native.report_no_module(path) end
end

---@param class table
---@return string[] names Those of its functions, and of its parents'.
---@return boolean is_whole False if a parent is a stand-in.
local function functions_of(class)
  local names = {}
  while class and not stand_ins.name_of(class) do
    for key, value in next, class do
      if type(key) == "string" and type(value) == "function" then names[#names + 1] = key end
    end
    class = rawget(class, "super")
  end
  table.sort(names)
  return names, not class
end

---@param owner table
---@param name string
---@param key string
---@return boolean
function checkout.check_hook(owner, name, key)
  if unknown[owner] then
    native.report_no_class(name)
    return false
  end
  if not real[owner] or rawget(owner, key) ~= nil then return true end
  local functions, is_whole = functions_of(owner)
  -- Other files may add to a class. A parent that did not load may have any function that the game has.
  if native.game_has_words(key, is_whole and name or key) then return true end
  native.report_no_function(name, key, unpack(functions))
  return false
end

return checkout
