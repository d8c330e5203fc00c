-- A mod leaks a package
-- A Darktide mod loads its icons for each mission, and never releases them.
--
-- Play to the end: the leak shows as the game shuts down, with the name of the reference.
-- The Handles view has one more package after each level.
return {
  run = function()
    new_mod("TeamIcons", { mod_script = "TeamIcons/scripts/mods/TeamIcons/TeamIcons" })
  end,
  packages = {},
}
