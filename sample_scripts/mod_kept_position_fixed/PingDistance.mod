-- The corrected twin of ../mod_kept_position.
return {
  run = function()
    new_mod("PingDistance", { mod_script = "scripts/mods/PingDistance/PingDistance" })
  end,
  packages = {},
}
