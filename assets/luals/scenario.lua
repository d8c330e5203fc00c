---@meta
-- What Tenure gives a scenario. The game's own scripts have none of it.

--- In a scenario.
---@param frame integer
---@param action function
function at(frame, action) end

--- In a scenario.
---@param frame integer
---@param action function
function after(frame, action) end

--- In a scenario.
---@param frames integer
function wait(frames) end

--- In a scenario.
---@param condition function
function wait_until(condition) end

--- In a scenario.
---@return integer
function frame() end

--- In a scenario.
---@param resource string
---@param position? any
---@param rotation? any
---@return any
function spawn(resource, position, rotation) end

--- In a scenario.
---@param name string
---@param place? integer
---@return any
function unit(name, place) end

--- In a scenario.
---@param unit any
function destroy(unit) end

--- In a scenario.
---@param world? any
function release_world(world) end

--- In a scenario.
---@param button string
function press(button) end

--- In a scenario.
---@param button string
function release(button) end

--- In a scenario.
---@param button string
function tap(button) end

--- In a scenario.
---@param axis string
---@param x number
---@param y? number
function move_axis(axis, x, y) end

--- In a scenario.
---@param x number
---@param y number
function move_cursor(x, y) end

--- In a scenario.
---@param name string
function hold_load(name) end

--- In a scenario.
---@param name string
function finish_load(name) end

--- In a scenario.
---@param name string
---@param answer function
---@return function
function on_call(name, answer) end

--- In a scenario.
---@param node string
---@param inputs? table
---@return any
function flow(node, inputs) end

--- In a scenario.
---@param name string
---@param ... any
---@return any ...
function call(name, ...) end

--- In a scenario.
---@param hook string
---@param arguments? table<string, any>
---@return any ...
function fire(hook, arguments) end

--- In a scenario.
---@return any
function player_unit() end

--- In a scenario.
---@return any
function enemy_unit() end

--- In a scenario.
function respawn() end

--- In a scenario.
function lose_actors() end

--- In a scenario.
function change_map() end

--- In a scenario.
---@param file string
function reload(file) end

--- In a scenario.
---@param name string
function mark(name) end

--- In a scenario.
---@param lua string
function console(lua) end
