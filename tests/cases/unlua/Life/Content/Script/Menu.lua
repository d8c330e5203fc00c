local M = UnLua.Class()

function M:Construct() self.Title = "shown" end
function M:Destruct() print(self.Title) end --! prints shown

return M
