-- A delayed callback can come after what it uses has gone.
--! whole; args --runs 1; prints loaded
print("loaded")

NotifyOnNewObject("/Script/Engine.PlayerController", function(controller)
  LoopAsync(1000, function() --! repeated-hook
    controller:ClientMessage("hello") --! dead-handle
  end)
end)
