-- Puts `os` on the simulated clock, in UTC, so that a run is the same on any machine.

---@type Native
local native = ...
local error, floor, gsub, next, real_date, tonumber = error, math.floor, string.gsub, next, os.date, tonumber

local START = 946684800 -- 2000-01-01
local DAYS_BEFORE_1970 = 719469

---@return integer
local function now() return START + floor(native.seconds()) end

---@param date table
---@param name string
---@param default integer?
---@return integer
local function field(date, name, default)
  return floor(tonumber(date[name]) or default or error("field '" .. name .. "' missing in date table", 0))
end

--- The real one goes by the machine's zone.
---@param date table?
---@return integer
local function time(date)
  if date == nil then return now() end
  -- Years are counted from March, so that a leap day is the last of its year.
  local months = 12 * field(date, "year") + field(date, "month") - 3
  local year, month = floor(months / 12), months % 12
  local leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400)
  local days = 365 * year + leap_days + floor((153 * month + 2) / 5) + field(date, "day") - DAYS_BEFORE_1970
  local seconds = ((days * 24 + field(date, "hour", 12)) * 60 + field(date, "min", 0)) * 60 + field(date, "sec", 0)
  -- Lua 5.4 brings the fields into their ranges.
  for name, value in next, native.is_54 and real_date("!*t", seconds) --[[@as table]] or {} do date[name] = value end
  return seconds
end

_G.os = {
  clock = native.seconds, difftime = os.difftime, time = time,
  date = function(format, at) return real_date("!" .. gsub(format or "%c", "^!", ""), at or now()) end,
  setlocale = function(locale) return (locale == nil or locale == "" or locale == "C") and "C" or nil end,
}
