-- Functions that scripts hand to the game or to a missing library, which then calls them now and then.

---@type Native, fun(name: string): any
local native, use = ...
local entries, objects = use("entries"), use("objects")

local handed = {}

---@param entry Entry
---@param lend function
---@return table
local function arguments(entry, lend)
  local list = entries.argument_names(entry) --[[@as table]]
  list.n = #list
  for place = 1, list.n do list[place] = lend(entries.argument(list[place])) end
  return list
end

--- It takes the place of what the same line handed over before.
---@param name string What it was handed to.
---@param taker Members?
---@param body any
function handed.take(name, taker, body)
  local site = type(body) == "function" and entries.running and native.site_of(body)
  if not site or not native.is_a_mods(site) then return end
  entries.retire_all(name .. site)
  local owner = taker and taker.id
  entries.add({
    mod = entries.running.mod, kind = "callback", name = name, body = body, when = "now and then",
    doubt = "the time at which " .. name .. " calls back", asked_at = native.here(), asked_in = native.frame(),
    source = name .. site, arguments = arguments, library = taker and taker.is_a_librarys and taker or nil,
    is_active = function() return not owner or objects.is_valid((objects.by_id(owner))) end,
  })
end

return handed
