local ok = 1
local = 2 --! script-error
