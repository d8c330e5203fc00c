-- A mod's options menu: the settings that it starts with, and the player's changes.

---@type Native, fun(name: string): any
local native, use = ...
local choices, steps = use("choices"), use("steps")

local options = { are_varied = choices.chance(choices.move, "other settings", 0.5) }

--- Those that the menu can give it.
---@param widget table
---@return any[]
local function values_of(widget)
  local values, listed = {}, type(widget.options) == "table" and widget.options or {}
  for _, option in ipairs(listed) do values[#values + 1] = type(option) == "table" and option.value or nil end
  if type(widget.default_value) == "boolean" then return { true, false } end
  if type(widget.range) == "table" then return { widget.default_value, widget.range[1], widget.range[2] } end
  return values
end

---@param mod table
---@param widgets table[]?
function options.read(mod, widgets)
  for _, widget in ipairs(widgets or {}) do
    local id = widget.setting_id or widget.setting_name
    if type(id) == "string" then
      local chosen = native.mod_setting(mod.name, id)
      mod.settings[id] = widget.default_value
      local values = options.are_varied and values_of(widget) or {}
      if values[1] ~= nil then mod.settings[id] = choices.pick(choices.move, id, values) end
      if chosen ~= nil then mod.settings[id] = chosen end
      table.insert(mod.widgets, { id = id, is_chosen = chosen ~= nil, widget = widget })
    end
    options.read(mod, widget.sub_widgets)
  end
end

--- Turns on what is off, and picks another option, except where the user has chosen.
---@param mod table
function options.change_all(mod)
  for _, each in ipairs(mod.widgets) do
    local listed, value = each.widget.options, mod.settings[each.id]
    local last = type(listed) == "table" and type(listed[#listed]) == "table" and listed[#listed].value
    local other = last or value == false
    if other and other ~= value and not each.is_chosen then
      mod.settings[each.id] = other
      steps.send(mod, "on_setting_changed", each.id)
    end
  end
end

--- Gives one of the mod's widgets another value, if it has one.
---@param mod table
---@param each table
---@param before fun(value: any)? Told of it first.
function options.change(mod, each, before)
  local others = {}
  for _, value in ipairs(each.is_chosen and {} or values_of(each.widget)) do
    if value ~= mod.settings[each.id] then others[#others + 1] = value end
  end
  if others[1] == nil then return end
  mod.settings[each.id] = choices.pick(choices.move, "value of " .. each.id, others)
  if before then before(mod.settings[each.id]) end
  steps.send(mod, "on_setting_changed", each.id)
end

return options
