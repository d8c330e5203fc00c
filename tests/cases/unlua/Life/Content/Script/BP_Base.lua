local M = UnLua.Class()

function M:Describe() return "base" end

return M
