-- How Vermintide 2 treats a mod. Each fact names the game's script that it was read from.

---@type Habits
return {
  root_node = 0,
  title_state = "StateTitleScreen",
  -- state_ingame.lua
  mission_states = { "StateIngame" },
  mission_timer = "game",
  -- global_utils.lua
  has_lookups_outside_missions = true,
  -- script_unit.lua, state_ingame.lua
  deletes_with_owner = false,
  -- class.lua
  marks_deleted = false,
  -- time_manager.lua
  raises_without_timer = false,
  rewinds_after_fixed_update = false,
  -- package_manager.lua
  unloads_when_unused = true,
  -- class.lua
  new_gives_results = false,
}
