-- What the games add to `Vector3`, `Quaternion` and `Color`.
local native = ...
local clamp, elements = _G.math.clamp, Vector3.to_elements

function Vector3.flat(vector) return Vector3(vector.x, vector.y, 0) end
function Vector3.invalid_vector() return Vector3(math.huge, math.huge, math.huge) end
function Vector3.project_on_plane(vector, normal) return vector - normal * Vector3.dot(normal, vector) end
function Vector3.smoothstep(part, from, to) return Vector3.lerp(from, to, _G.math.smoothstep(part, 0, 1)) end

function Vector3.clamp(vector, low, high)
  return Vector3(clamp(vector.x, low, high), clamp(vector.y, low, high), clamp(vector.z, low, high))
end

function Vector3.flat_angle(from, to)
  return math.atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y)
end

-- Also gives whether it has arrived.
function Vector3.step(from, to, length)
  local distance = Vector3.distance(from, to)
  if distance < length then return to, true end
  return Vector3.lerp(from, to, length / distance), false
end

function Quaternion.flat_no_roll(rotation) return Quaternion.look(Vector3.flat(Quaternion.forward(rotation))) end

local function from_array(array) return Vector3(array[1], array[2], array[3]) end

local function to_array(vector, array)
  array = array or {}
  array[1], array[2], array[3] = elements(vector)
  return array
end

if not IS_DARKTIDE then
  function Vector3.copy(vector) return Vector3(elements(vector)) end
  function Vector3.reflect(vector, normal) return vector - normal * (2 * Vector3.dot(normal, vector)) end
  function Vector3.rotate(vector, angle, axis) return Quaternion.rotate(Quaternion(axis or Vector3.up(), angle), vector) end
  _G.Vector3Aux = { unbox = from_array, box = function(array, vector) return to_array(vector, array) end }
  return
end

Vector3.from_array, Vector3.to_array = from_array, to_array
function Vector3.one() return Vector3(1, 1, 1) end
function Vector3.from_array_flat(array) return Vector3(array[1], array[2], 0) end
function Vector3.project_on_normal(vector, normal) return normal * Vector3.dot(normal, vector) end

function Vector3.slerp(from, to, part)
  local angle = math.acos(clamp(Vector3.dot(from, to), -1, 1)) * part
  return from * math.cos(angle) + Vector3.normalize(Vector3.project_on_plane(to, from)) * math.sin(angle)
end

-- Darktide names hundreds of colours. Any that is not listed here is grey.
local COLOURS = {
  black = { 0, 0, 0 }, white = { 255, 255, 255 }, red = { 255, 0, 0 }, green = { 0, 128, 0 }, blue = { 0, 0, 255 },
  yellow = { 255, 255, 0 }, orange = { 255, 165, 0 }, gray = { 128, 128, 128 },
}
Color.list = { "black", "blue", "gray", "green", "orange", "red", "white", "yellow" }
Color.short_list = Color.list

function Color.lerp(from, to, part)
  local one, other = { Quaternion.to_elements(from) }, { Quaternion.to_elements(to) }
  for place = 1, 4 do one[place] = _G.math.lerp(one[place], other[place], part) end
  return Color(unpack(one))
end

getmetatable(Color).__index = function(_, name)
  if name == nil then return nil end
  return function(alpha, as_array)
    if not COLOURS[name] then native.stand_in_used("colour " .. tostring(name)) end
    local red, green, blue = unpack(COLOURS[name] or COLOURS.gray)
    return as_array and { alpha or 255, red, green, blue } or Color(alpha or 255, red, green, blue)
  end
end
