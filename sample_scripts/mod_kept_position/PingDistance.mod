-- A mod keeps a position
-- A Vermintide 2 mod remembers where a ping was, straight from POSITION_LOOKUP.
--
-- The entry is a temporary, and is gone by the next frame. The finding says which hook used it,
-- and which upvalue held it. Keep it in a Vector3Box.
return {
  run = function()
    new_mod("PingDistance", { mod_script = "scripts/mods/PingDistance/PingDistance" })
  end,
  packages = {},
}
