-- A bug that only the search finds
-- A Darktide mod warns of a hound that stays near for ten seconds, and reads it after it has gone.
--
-- The standard tour meets no hound and is too short, so it finds nothing. The search learns the name from the script.
-- Click the finding when it appears, and its run is played.
return {
  run = function()
    new_mod("HoundAlarm", { mod_script = "HoundAlarm/scripts/mods/HoundAlarm/HoundAlarm" })
  end,
  packages = {},
}
