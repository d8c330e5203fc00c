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
  -- extension_system_configuration.lua
  systems = [[ability action_input aim animation attack_intensity behavior blackboard boss broadphase buff camera
    character_state_machine chest cinematic_scene coherency combat_vector companion_spawner component
    corruptor corruptor_arm cover cutscene_character darkness decoder_device destructible dialogue
    dialogue_context dissolve door door_control_panel event_synchronizer expedition_loot_converter fade
    first_person flee flying_navigation force_field fx gadget group hazard_prop health health_station
    hologram input interactee interactor ledge_finder light_controller liquid_area locomotion luggable
    luggable_socket minigame minion_nurgle_flies minion_spawner minion_vortex mission_objective
    mission_objective_target mission_objective_zone mission_objective_zone_scannable mood moveable_platform
    music_parameter nav_block nav_box_obstacle nav_graph navigation networked_timer outline payload
    payload_path perception physics_unit_proximity pickup pickup_animation player_spawner player_visibility
    point_of_interest projectile_damage prop_collision proximity respawn_beacon scanner_display
    scanning_event scripted_animation scripted_scenario servo_skull shading_environment shield side
    side_mission_spawner slot smart_tag smart_targeting smoke_fog spline_follower spline_group
    summon_minions suppression talent token toughness trigger unit_data visual_loadout volume_event weakspot
    weapon weapon_recoil weapon_spread weather wounds]],
  -- player_manager.lua
  player_manager_lacks = "human_and_bot_players owner unit_owner",
  -- ui_manager.lua, wwise_game_sync_manager.lua
  lasting_worlds = "ui_world music_world",
  -- world_manager.lua
  raises_without_world = false,
  -- unit_spawner_manager.lua
  deletes_marked_at_once = true,
  menu_state = "StateMainMenu",
  -- game_mode_manager.lua, and the folder settings/game_mode
  mode_getter = "game_mode_name",
  hub_mode = "hub",
  mission_modes = { "coop_complete_objective", "shooting_range", "survival", "prologue", "training_grounds" },
  -- unit_templates.lua
  hub_lacks = "attack_intensity_system mood_system music_parameter_system slot_system smart_tag_system",
  -- mission_templates.lua
  levels_folder = "^content/levels/[^/]+",
  -- player_manager.lua removes the player, and leaves the unit to the server.
  unit_outlives_player = true,
  -- dmf_mod_data.lua
  mod_class = "DMFMod",
}
