--! prints started; incomplete; args --set limits.memory_mib=16
print("started")
local hoard = {}
for i = 1, 1e9 do
  hoard[i] = i --! over-limit
end
