-- What the name of a class, a function or a parameter says of it.

local words = {}

local ENDINGS = [[destroy destroyed exit leave left remove removed delete despawn despawned death die died kill killed
  stop finish unregister release clear cleanup shutdown unload teardown close]]
local BEGINNINGS = "init enter create add added spawn spawned start setup register ready new open"

---@param name string In snake case or camel case.
---@param list string Words with space between them.
---@return boolean
function words.has_one(name, list)
  for word in name:gsub("(%l)(%u)", "%1_%2"):lower():gmatch("%l+") do
    if list:find("%f[%l]" .. word .. "%f[%L]") then return true end
  end
  return false
end

---@param method string
---@return string
function words.role_of(method)
  if method == "fixed_update" then return "each fixed update" end
  return words.has_one(method, ENDINGS) and "ending" or words.has_one(method, BEGINNINGS) and "beginning"
    or words.has_one(method, "update draw render tick") and "each frame" or "now and then"
end

return words
