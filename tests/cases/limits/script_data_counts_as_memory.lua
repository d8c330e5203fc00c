-- Data that is replaced is no hog, but data that only grows is.
--! prints replaced; incomplete; args --set limits.memory_mib=16
local text = string.rep("x", 100000)
for _ = 1, 1000 do Application.set_data("same", text) end
print("replaced")
for i = 1, 1000 do Application.set_data(i, text) end --! over-limit
