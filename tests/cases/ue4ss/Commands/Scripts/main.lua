-- The search learns the words that a command and a chat message must have.
--! whole; args --runs 17; prints loaded
print("loaded")

RegisterConsoleCommandHandler("skin", function(_, words)
  if string.lower(words[1] or "") == "reset" then
    print("reset") --! ran
  end
  return true
end)

local handlers = {}
function handlers.kick(name)
  print(name) --! ran
end

RegisterHook("/Script/Game.PlayerState:Chat", function(_, message)
  local command, rest = message:get():ToString():match("^!(%S+)%s*(.*)$")
  if command and handlers[command:lower()] then handlers[command:lower()](rest) end
end)
