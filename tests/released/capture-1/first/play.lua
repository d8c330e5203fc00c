at(5, function() mark("five") end)
