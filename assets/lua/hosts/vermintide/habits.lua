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
  -- The methods of VMFMod
  framework_lacks = [[add_global_localize_strings add_require_path get_require_store hook_require io_dofile
    io_dofile_unsafe io_exec io_exec_unsafe io_exec_unsafe_with_return io_exec_with_return io_read_content
    io_read_content_to_table notify original_require register_hud_element remove_require_path]],
  -- VMF's network.lua
  tells_of_users = true,
  calls_back_before_refill = false,
  -- player_manager.lua
  local_player_id = 1,
  player_manager_lacks = "player_by_unit",
  -- transition_manager.lua, music_manager.lua
  lasting_worlds = "top_ingame_view music_world",
  -- world_manager.lua
  raises_without_world = true,
  -- unit_spawner.lua
  deletes_marked_at_once = false,
  -- game_mode_manager.lua, game_mode_settings.lua
  mode_getter = "game_mode_key",
  hub_mode = "inn",
  mission_modes = { "adventure", "deus", "weave", "versus" },
  hub_lacks = "",
  -- level_settings.lua
  levels_folder = "^levels/[^/]+/[^/]+",
  unit_outlives_player = false,
  -- vmf_mod_data.lua
  mod_class = "VMFMod",
}
