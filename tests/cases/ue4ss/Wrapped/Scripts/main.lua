-- Mods wrap their hooks to catch errors, and the wrapper takes `...`.
--! whole; args --runs 1
local function hook(name, body)
  RegisterHook(name, function(...) assert(pcall(body, ...)) end)
end

hook("/Script/Engine.Actor:Rename", function(_, new_name)
  print(type(new_name:get():ToString())) --! prints string
end)
