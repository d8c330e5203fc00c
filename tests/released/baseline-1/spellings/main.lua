-- Each use is spelled in another way, and each way goes into its fingerprint.
local old, length = Vector3(1, 2, 3), Vector3.length
Game = { uses = {}, rows = { {} } }
local function add(_, use) Game.uses[#Game.uses + 1] = use end

function Game.declared() length(old) end
function Game:method() self.size = length(old) end
Game.assigned = function() length(old) end
local function own() length(old) end
Game.rows[1].field = function() length(old) end
Game["bracketed"] = function() length(old) end
Game.broken =
  function() length(old) end
Game.outer = function() return function() length(old) end end
for _, use in ipairs({ Game.declared, Game.assigned, own, Game.rows[1].field, Game.bracketed, Game.broken }) do
  add(nil, use)
end
add(nil, Game.outer())
add(nil, function() Game:method() end)
add("the function of a string", function() length(old) end)
add(nil, --[[ function retired() ]] function() length(old) end)
add(nil, function()
  print(1e-5, .5, 0x1p+2, 3 .. 4, "a"..1, 7ULL, 1 ~= 2, 1<=2, -1 ^ 2, length(old))
end)
add(nil, function(...)
  print('it\'s -- no comment', "\\", [==[ a ]] b ]==], ..., length(old)) -- a "comment"
end)
add(nil, function()
  goto on
  ::on:: local größe = length(old) print(größe)
end)
add(nil, function()
  print([[ it's
  open ]], length(old), [[ and
  closed ]])
end)
add(nil, function()
	length ( old )
end)
add(nil, function()
  length(old)
end)
require("western")(add, old)
require("mixed")(add, old)

function update()
  for _, use in ipairs(Game.uses) do pcall(use) end
end
