-- The corrected twin of ../mod_leaked_package.
return {
  run = function()
    new_mod("TeamIcons", { mod_script = "TeamIcons/scripts/mods/TeamIcons/TeamIcons" })
  end,
  packages = {},
}
