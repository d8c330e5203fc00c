-- The keys, buttons and debug widgets that a player may be using, in calls whose values are their own.

---@type Native, fun(name: string): any
local native, use = ...
local choices = use("choices")

---@param name string
---@param result any
---@param subject any The key or the widget.
---@return any
local function varied(name, result, subject)
  if not choices.variant or type(result) ~= "boolean" and result ~= 0 then return result end
  local label = name .. " " .. (type(subject) == "table" and "" or tostring(subject))
  local is_on = choices.chance(choices.cell_for(label), label, 0.4)
  native.stand_in_used("value of " .. name)
  if result == 0 then return is_on and 1 or 0 end
  return is_on
end

---@param functions table
---@param name string
---@param key string
local function vary(functions, name, key)
  local original = functions[key]
  ---@param subject any
  ---@param result any
  local function finish(subject, result, ...) return varied(name .. "." .. key, result, subject), ... end
  functions[key] = function(...) return finish((...), original(...)) end
end

for _, device in ipairs({ "Keyboard", "Mouse", "Pad1" }) do
  for _, key in ipairs({ "button", "pressed", "released" }) do vary(rawget(_G, device), device, key) end
end
local imgui = rawget(_G, "Imgui") or {}
for key, value in next, imgui do
  if type(value) == "function" then vary(imgui, "Imgui", key) end
end
