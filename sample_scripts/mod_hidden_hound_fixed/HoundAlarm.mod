-- The mod of mod_hidden_hound, corrected: it asks whether the hound is still there.
return {
  run = function()
    new_mod("HoundAlarm", { mod_script = "HoundAlarm/scripts/mods/HoundAlarm/HoundAlarm" })
  end,
  packages = {},
}
