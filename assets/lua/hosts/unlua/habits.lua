-- How UnLua hands values to Lua.

---@type UnrealHabits
return { has_struct_results = true, functions = {}, text = tostring, nothing = function() end }
