--! prints started; incomplete; args --set limits.memory_mib=16
print("started")
local ok = pcall(string.rep, "x", 2 ^ 30) --! over-limit
print("never")
