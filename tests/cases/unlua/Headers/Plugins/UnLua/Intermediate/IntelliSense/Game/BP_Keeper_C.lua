---@class BP_Keeper_C : AKeeper
local M = {}

return M
