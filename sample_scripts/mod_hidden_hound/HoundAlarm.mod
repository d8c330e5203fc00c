-- A bug that only the search finds
-- A Darktide mod looks for a hound ten seconds after it spawned.
--
-- The standard tour meets no hound and is too short, so it finds nothing. The search learns the name from the script.
-- Click the finding when it appears, and its run is played.
return {
  run = function()
    new_mod("HoundAlarm", { mod_script = "HoundAlarm/scripts/mods/HoundAlarm/HoundAlarm" })
  end,
  packages = {},
}
