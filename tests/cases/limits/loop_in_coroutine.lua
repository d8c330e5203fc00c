--! prints started; incomplete; args --set limits.frame_seconds=0.2
print("started")
while true do coroutine.resume(coroutine.create(function() while true do end end)) end --! over-limit
