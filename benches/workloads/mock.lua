-- The engine as plain tables, as a test suite would mock it.
local Vector = {}
local function new(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end
function Vector.__add(a, b) return new(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return new(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__mul(a, n) return new(a.x * n, a.y * n, a.z * n) end

Vector3 = setmetatable({}, { __call = function(_, x, y, z) return new(x, y, z) end })
function Vector3.cross(a, b) return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
function Vector3.to_elements(a) return a.x, a.y, a.z end
function Vector3.normalize(a)
  local length = math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z)
  return a * (length > 0 and 1 / length or 0)
end

local Box = { __index = { unbox = function(box) return new(box[1], box[2], box[3]) end } }
function Vector3Box(x, y, z) return setmetatable({ x, y, z }, Box) end

Application = { new_world = function() return {} end, release_world = function() end }
Unit = { local_position = function(unit) return unit.position end }
World = { destroy_unit = function(world, unit) world[unit] = nil end }
function World.spawn_unit(world, name, position)
  local unit = { name = name, position = position }
  world[unit] = true
  return unit
end

local function clear(container) container.items = {} end
local Array = { __index = { Clear = clear } }
function Array.__index:Add(item) self.items[#self.items + 1] = item end
function Array.__index:Get(index) return self.items[index] end
local Map = { __index = { Clear = clear, Find = Array.__index.Get } }
function Map.__index:Add(key, value) self.items[key] = value end
UE = { TArray = function() return setmetatable({}, Array) end, TMap = function() return setmetatable({}, Map) end }
