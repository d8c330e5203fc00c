-- What a scenario can do in UE4SS and UnLua, beyond what it can do with any game.

---@type Native, fun(name: string): any
local native, use = ...
local entries, play, api = use("entries"), use("play"), native.scenario_api

---@param ok boolean
---@return any ...
local function tell(ok, ...)
  if not native.is_by_hand then return ... end
  if not ok then return native.print("error: it was cut short: " .. tostring((...))) end
  if select("#", ...) == 0 then return native.print("It ran to its end, and returned nothing.") end
  native.print_values("It ran to its end, and returned ", ...)
  return ...
end

---@param name string
---@param arguments table<string, any>?
---@return any ...
function api.fire(name, arguments)
  local entry = entries.named(name) or error("no hook, command or keybind is called " .. tostring(name), 0)
  local is_parameter = {}
  for _, parameter in ipairs(entry.parameters) do is_parameter[parameter] = true end
  for parameter in pairs(arguments or {}) do
    if not is_parameter[parameter] then error(name .. " has no parameter called " .. tostring(parameter), 0) end
  end
  return tell(entries.call(entry, arguments))
end

for name, move in pairs(play.moves) do api[name] = move end
