-- A mod keeps a unit
-- A Darktide mod follows the last enemy that was hit, even after it has gone.
--
-- Nobody wrote a test: Tenure calls the hook with an enemy, and then destroys that enemy.
-- The Hooks view lists what it called, and fires a hook with arguments of your own.
return {
  run = function()
    new_mod("LastHit", { mod_script = "LastHit/scripts/mods/LastHit/LastHit" })
  end,
  packages = {},
}
