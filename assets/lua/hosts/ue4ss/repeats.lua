-- Notices a line that adds its hook or loop again at each spawn or change of map, while the earlier ones go on.

---@type Native, fun(name: string): any
local native, use = ...
local entries = use("entries")

local repeats = {}

---@class Added
---@field entry Entry
---@field what string
---@field site Site
---@field frame integer
---@field cause string

---@type table<string, Added[]>
local by_line = {}

--- Gives those that the running line has added for earlier events, which still run, and then this one.
---@param entry Entry
---@param what string
---@return Added[]
function repeats.note(entry, what)
  local cause, site = entries.running and entries.running.cause, native.here()
  if not cause then return {} end
  local key, living = site .. what, {}
  for _, added in ipairs(by_line[key] or {}) do
    living[#living + 1] = not added.entry.is_retired and added.cause ~= cause and added or nil
  end
  living[#living + 1] = { entry = entry, what = what, site = site, frame = native.frame(), cause = cause }
  by_line[key] = living
  return living
end

---@param first Added
---@param again Added
function repeats.report(first, again)
  native.report_repeated(again.what, first.site, first.frame, again.site, again.frame)
end

return repeats
