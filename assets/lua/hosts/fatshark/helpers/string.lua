-- What the games add to `string`.
local helpers = _G.string

function helpers.starts_with(text, start) return helpers.sub(text, 1, #start) == start end
function helpers.ends_with(text, ending) return ending == "" or helpers.sub(text, -#ending) == ending end
function helpers.trim(text) return helpers.match(text, "^%s*(.-)%s*$") end
function helpers.pad_right(text, length, pad) return text .. helpers.rep(pad or " ", length - #text) end
function helpers.pad_left(text, length, pad) return helpers.rep(pad or " ", length - #text) .. text end
function helpers.value_or_nil(text) return text ~= "" and text or nil end

-- Each of the separator's characters separates, and empty pieces are dropped.
local function split_at_any(text, separators)
  local pieces = {}
  for piece in helpers.gmatch(text, "[^" .. (separators or "%s") .. "]+") do pieces[#pieces + 1] = piece end
  return pieces
end

local function split_at_whole(text, separator)
  local pieces, pattern = {}, separator == "" and "." or "(.-)" .. (separator or " "):gsub("%W", "%%%0")
  for piece in helpers.gmatch(text == "" and "" or text .. (separator or " "), pattern) do pieces[#pieces + 1] = piece end
  return pieces, #pieces
end

helpers.split = IS_DARKTIDE and split_at_any or split_at_whole
helpers.split_deprecated = split_at_any
