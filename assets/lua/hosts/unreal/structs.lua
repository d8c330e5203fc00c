-- The engine's structs that scripts use most. Any other is declared when it is named, with made-up members alone.

---@type Native
local native = ...
local declare, find = UE.Struct, native.find_struct

local structs = {}

local FIELDS = {
  { "FVector2D", "double X, double Y" }, { "FVector4", "double X, double Y, double Z, double W" },
  { "FIntPoint", "int X, int Y" }, { "FIntVector", "int X, int Y, int Z" },
  { "FRotator", "double Pitch, double Yaw, double Roll" }, { "FQuat", "double X, double Y, double Z, double W" },
  { "FLinearColor", "float R, float G, float B, float A" },
  { "FTransform", "FQuat Rotation, FVector Translation, FVector Scale3D" },
  { "FHitResult", "FVector Location, FVector ImpactPoint, FVector Normal, FVector ImpactNormal, FVector TraceStart, "
    .. "FVector TraceEnd" },
}

--- By struct: the names of its fields, in the order that its constructor takes them.
---@type table<string, string[]>
structs.fields = { FVector = { "X", "Y", "Z" }, FColor = { "R", "G", "B", "A" } }
for _, struct in ipairs(FIELDS) do
  declare(struct[1], struct[2])
  structs.fields[struct[1]] = {}
  for name in struct[2]:gmatch(" (%w+)%f[,%z]") do table.insert(structs.fields[struct[1]], name) end
end

---@param name string
---@param owner userdata? The object that it is a property of.
---@param label string?
---@return userdata
function structs.new(name, owner, label)
  if not structs.fields[name] and not find(name) then declare(name) end
  return native.new_value(name, owner, label)
end

--- Sets the first fields. What does not suit its field is passed over, since the engine has many overloads.
---@param struct userdata
---@return userdata
function structs.fill(struct, ...)
  local name = native.type_of_value(struct) --[[@as string]]
  for place, field in ipairs(structs.fields[name] or {}) do
    local value = select(place, ...)
    if type(value) == "number" and type(struct[field]) == "number" then
      struct[field] = name:find("^FInt") and math.floor(value) or value
    elseif native.type_of_value(value) and native.type_of_value(value) == native.type_of_value(struct[field]) then
      struct[field] = value
    end
  end
  return struct
end

--- As UE4SS gives a function's result.
---@param name string
---@return table
function structs.as_table(name)
  local fields = {}
  for _, field in ipairs(structs.fields[name]) do
    fields[field] = name == "FTransform" and structs.as_table(field == "Rotation" and "FQuat" or "FVector") or 1.0
  end
  return fields
end

---@param value any
---@param field string
---@return number
local function number_in(value, field)
  if type(value) == "number" then return value end
  return native.type_of_value(value) and native.has_member(value, field) and tonumber(value[field]) or 1
end

--- Field by field, which is right for sums and scales, and of the right type for the rest.
---@param apply fun(a: number, b: number): number
---@return function
function structs.operator(apply)
  return function(a, b)
    local name = native.type_of_value(b) or native.type_of_value(a) --[[@as string]]
    local numbers = {}
    for place, field in ipairs(structs.fields[name] or {}) do
      numbers[place] = apply(number_in(a, field), number_in(b, field))
    end
    return structs.fill(structs.new(name), native.unpack(numbers))
  end
end

return structs
