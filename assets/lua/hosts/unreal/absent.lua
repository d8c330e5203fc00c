-- Globals that no script sets, where C++ or a missing library may have. One that must be there is a stand-in.

---@type Native, fun(name: string): any
local native, use = ...
local stand_ins, usage = use("stand_ins"), use("/stand_ins/usage")

local absent = {}

---@type table<string, table>
local made = {}

---@param name any
---@return table?
function absent.global(name)
  if type(name) ~= "string" or usage.is_own_global(name) then return nil end
  local facts = usage.of_field(name)
  if not made[name] and (facts.must_be_there or facts.is_called and not facts.key.is_guarded) then
    native.note_stand_in(name)
    made[name] = stand_ins.for_library(name)
  end
  return made[name]
end

return absent
