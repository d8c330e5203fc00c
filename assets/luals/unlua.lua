---@meta
-- The globals of UnLua's older versions. For the game's own classes, add UnLua's generated IntelliSense folder.

UE4 = UE

---@param super? string
---@return any
function Class(super) end

---@param ... any
function UEPrint(...) end
