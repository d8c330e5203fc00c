return function(add, old)
  add(nil, function() print("größe", Vector3.length(old)) end)
end
