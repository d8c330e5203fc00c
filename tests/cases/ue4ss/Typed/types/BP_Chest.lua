---@meta

---@class ABP_Chest_C : AActor
---@field Name int32
---@field Count USceneComponent
local ABP_Chest_C = {}

---@return boolean
function ABP_Chest_C.Location() end
