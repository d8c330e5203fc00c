-- Questions about the platform, which under Tenure is a PC without a touch screen.
require "core/appkit/lua/class"
local Util = {}
Appkit.Util = Util

function Util.is_pc() return true end
function Util.use_touch() return false end
function Util.plat(pc) return pc end
function Util.touch_interface() return stingray.TouchPanel1 end
function Util.location(touch, id) return touch.location(id) end

return Util
