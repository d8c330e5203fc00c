-- The corrected twin of ../mod_early_spawn.
return {
  run = function()
    new_mod("Banner", { mod_script = "scripts/mods/Banner/Banner" })
  end,
  packages = {},
}
