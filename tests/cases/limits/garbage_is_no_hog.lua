--! prints done; args --set limits.memory_mib=8
local kept = string.rep("k", 3 * 2 ^ 20)
collectgarbage("stop")
for i = 1, 200 do local garbage = string.rep("x", 2 ^ 18) .. i end
print("done")
