-- A mod leaks a package
-- A Darktide mod loads its icons for each mission, and never releases them.
--
-- Play for a few seconds, and then unload the mod: the leak shows with the name of its reference.
-- The Handles view has one more package after each level.
return {
  run = function()
    new_mod("TeamIcons", { mod_script = "TeamIcons/scripts/mods/TeamIcons/TeamIcons" })
  end,
  packages = {},
}
