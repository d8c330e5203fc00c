--! prints booted; incomplete
print("booted")
function init() error("no") end --! script-error
function update() error("never runs") end
