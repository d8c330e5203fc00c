--! args --set lua=5.4
print(load(string.dump(function() end)) == nil, os.execute("true"), io.popen("true") == nil) --! prints true	nil	true
print(debug.getregistry, debug.sethook == debug.gethook, package.searchers[3]("socket")) --! prints nil	true
local function here() return debug.getinfo(2, "l").currentline end
print(here(), debug.getupvalue(print, 1)) --! prints 5
local function deep() return 1 + deep() end --! script-error; says script-error: stack overflow
function update() deep() end
