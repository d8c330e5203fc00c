-- How Darktide treats a mod. Each fact names the game's script that it was read from.

---@type Habits
return {
  root_node = 1,
  title_state = "StateTitle",
  -- gameplay_state_init.lua
  mission_states = { "StateGameplay", "GameplayStateRun" },
  mission_timer = "gameplay",
  -- position_lookup_manager.lua
  has_lookups_outside_missions = false,
  -- script_unit.lua, managers.lua, player_manager.lua
  deletes_with_owner = true,
  -- class.lua
  marks_deleted = true,
  -- time_manager.lua
  raises_without_timer = true,
  -- extension_system_holder.lua
  rewinds_after_fixed_update = true,
  -- package_manager.lua
  unloads_when_unused = false,
  -- class.lua
  new_gives_results = true,
  -- The methods of DMFMod
  framework_lacks = "chat_broadcast network_register network_send register_hud_component",
  -- DMF's network.lua is empty.
  tells_of_users = false,
  -- state_game.lua
  calls_back_before_refill = true,
}
