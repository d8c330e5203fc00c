-- Each path that is asked for is remembered.
--! prints asked; incomplete; args --set limits.memory_mib=4 --set rules.missing-asset=allow
for _ = 1, 20000 do UE.TSoftObjectPtr("/Game/A"):LoadSynchronous() end
print("asked")
for i = 1, 20000 do UE.TSoftObjectPtr("/Game/A" .. i):LoadSynchronous() end --! over-limit
