-- What the games add to `math`.
local math = _G.math
local abs, cos, floor, max, min, pi, sin, sqrt = math.abs, math.cos, math.floor, math.max, math.min, math.pi, math.sin, math.sqrt

local function clamp(value, low, high) return min(max(value, low), high) end
local function lerp(from, to, part) return from + (to - from) * part end
local function part_of(from, to, value) return (value - from) / (to - from) end
local function clamped_part_of(from, to, value) return clamp(part_of(from, to, value), 0, 1) end
local function sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

math.clamp, math.lerp, math.sign = clamp, lerp, sign
math.degrees_to_radians, math.radians_to_degrees = math.rad, math.deg
math.half_pi, math.two_pi, math.tau, math.inverse_sqrt_2, math.epsilon = pi / 2, 2 * pi, 2 * pi, sqrt(0.5), 0.001

function math.clamp01(value) return clamp(value, 0, 1) end
function math.round(value) return sign(value) * floor(abs(value) + 0.5) end
function math.round_with_precision(value, digits) return math.round(value * 10 ^ (digits or 0)) / 10 ^ (digits or 0) end
function math.lerp_clamped(from, to, part) return lerp(from, to, clamp(part, 0, 1)) end
function math.random_range(low, high) return lerp(low, high, math.random()) end
function math.index_wrapper(index, count) return (index - 1) % count + 1 end
function math.distance_2d(x1, y1, x2, y2) return sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end
function math.angle(x1, y1, x2, y2) return math.atan2(y2 - y1, x2 - x1) end
function math.auto_lerp(first, last, from, to, at) return lerp(from, to, clamped_part_of(first, last, at)) end

function math.smoothstep(value, low, high)
  local part = clamped_part_of(low, high, value)
  return 6 * part ^ 5 - 15 * part ^ 4 + 10 * part ^ 3
end

local function ease_in(power) return function(part) return part ^ power end end
local function ease_out(power) return function(part) return 1 - (1 - part) ^ power end end
math.ease_in_quad, math.easeInCubic, math.ease_out_quad, math.easeOutCubic = ease_in(2), ease_in(3), ease_out(2), ease_out(3)
function math.easeCubic(part) return part < 0.5 and 4 * part ^ 3 or 1 - 4 * (1 - part) ^ 3 end
function math.ease_in_exp(part) return part == 0 and 0 or 1024 ^ (part - 1) end
function math.ease_out_exp(part) return 1 - math.ease_in_exp(1 - part) end

if IS_DARKTIDE then
  math.ilerp, math.ilerp_no_clamp, math.nan = clamped_part_of, part_of, 0 / 0
  function math.normalize_01(value, low, high) return clamped_part_of(low, high, value) end
  function math.is_nan(value) return value ~= value end
  function math.ease_in_sine(part) return 1 - cos(part * pi / 2) end
  math.remap = math.auto_lerp
else
  math.inv_lerp, math.inv_lerp_clamped, math.remap_clamped = part_of, clamped_part_of, math.auto_lerp
  function math.ease_out_sine(part) return sin(part * pi / 2) end
  function math.remap(first, last, from, to, at) return lerp(from, to, part_of(first, last, at)) end
end
