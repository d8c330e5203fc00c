-- The corrected twin of ../mod_kept_unit.
return {
  run = function()
    new_mod("LastHit", { mod_script = "LastHit/scripts/mods/LastHit/LastHit" })
  end,
  packages = {},
}
