-- No hook fires inside a pattern match, so only the callback can be named.
--! prints started; incomplete; args --set limits.frame_seconds=0.2; says over-limit: could not be interrupted
function update() --! over-limit
  print("started")
  string.find(string.rep("a", 300), string.rep("a*", 20) .. "b")
end
