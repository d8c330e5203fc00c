-- A mod spawns too early
-- A Vermintide 2 command asks for a package, and spawns from it at once.
--
-- The load is in the background, so the first /banner finds nothing there. The finding names
-- the reference that is still waiting. Spawn in the callback of the load.
return {
  run = function()
    new_mod("Banner", { mod_script = "scripts/mods/Banner/Banner" })
  end,
  packages = {},
}
