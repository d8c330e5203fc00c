std = "luajit"
max_line_length = 120
read_globals = {
  "Actor", "Application", "Camera", "Level", "Matrix4x4", "Matrix4x4Box", "PhysicsWorld", "Quaternion", "QuaternionBox",
  "ResourcePackage", "Script", "UE", "Unit", "UnLua", "Vector2", "Vector3", "Vector3Box", "World", "stingray",
}

-- What our own Lua gets from hosts/fatshark/main.lua.
files["assets"] = { read_globals = { "IS_DARKTIDE" } }

-- Annotations define globals, and their functions have no bodies.
files["assets/luals"] = { allow_defined_top = true, ignore = { "12", "131", "212", "241" } }
files["benches"] = { globals = { "update", "shutdown" } }
files["sample_scripts"] = { globals = { "init", "update", "shutdown" }, read_globals = { "get_mod" } }

-- Tests are scripts as users write them: they define globals, and use those of the game and its framework.
files["tests"] = {
  allow_defined_top = true,
  read_globals = { "ALIVE", "CLASS", "Managers", "POSITION_LOOKUP", "ScriptUnit", "class", "get_mod", "new_mod" },
  -- The engine calls a script's globals, and a callback names the parameters that it is given.
  ignore = { "131", "212" },
}

-- `module` makes this global.
files["tests/cases/lua/old_style_module.lua"] = { read_globals = { "tracker" } }
files["tests/cases/lua54"] = { std = "lua54" }

stds.ue4ss = {
  read_globals = {
    "ExecuteInGameThread", "ExecuteInGameThreadWithDelay", "ExecuteWithDelay", "FName", "FindAllOf", "FindFirstOf", "Key",
    "LoadAsset", "LoopAsync", "ModRef", "ModifierKey", "NotifyOnNewObject", "RegisterConsoleCommandHandler",
    "RegisterHook", "RegisterKeyBind", "StaticConstructObject", "StaticFindObject", "UnregisterHook",
  },
}
files["**/[Ss]cripts/[Mm]ain.lua"] = { std = "lua54+ue4ss" }
-- A generated type file declares a class, and uses none.
files["tests/cases/ue4ss/*/types"] = { ignore = { "241" } }
files["**/Content/Script"] = { std = "lua54", self = false }

-- It has a name outside ASCII, which LuaJIT takes and luacheck cannot read. A released baseline pins its bytes.
exclude_files = { "tests/released/baseline-1/spellings/main.lua" }
