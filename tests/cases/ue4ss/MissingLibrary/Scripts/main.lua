--! whole; args --runs 1; says stand-in: socket is not at hand
local socket = require("socket")
local client = socket.connect("localhost")
print(type(client:get_name()), type(client:get_count())) --! prints string	number
client:set_handler(function() print("called back") end) --! prints called back

-- The library may have set any global.
-- luacheck: read globals Log Optional
Log("hello")
assert(Optional == nil)
