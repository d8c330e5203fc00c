-- The rest of the games' helpers, by the names in their published scripts. Each is a stand-in.
local _, use = ...
local stand_ins = use("/stand_ins/guessing")

local DARKTIDE = {
  Vector3 = [[compact_string from_compact_string]],
  math = [[approximately_equal bounce box_overlap_box box_overlap_point_radius cartesian_to_polar catmullrom
    circular_to_square_coordinates closest_point_on_sphere closest_position distance_3d ease_exp ease_in_out_bounce
    ease_in_out_cubic ease_in_out_quart ease_in_out_sine ease_out_bounce ease_out_elastic ease_pulse ease_quad
    ease_sine get_median_value get_uniformly_random_point_inside_sector
    get_uniformly_random_point_inside_sector_seeded is_uuid mod_two_pi move_towards normalize_modulus point_in_sphere
    point_is_inside_2d_box point_is_inside_2d_triangle point_is_inside_aabb polar_to_cartesian quat_angle
    quat_rotate_towards radian_lerp random_array_entry random_seed round_down_with_precision round_to_closest_multiple
    round_to_closest_multiple_toward_zero sirp uuid]],
  string = [[chunk_from_right decode_base64 double_dash_split encode_base64 is_snake_case split_and_trim
    split_by_chunk]],
  table = [[add_meta_logging add_mirrored_entry add_missing_recursive any append_non_indexed append_varargs
    array_equals array_remove_if array_to_map array_to_table check_interface compact_array concat_arrays
    conditional_copy create_copy create_copy_instance crop ensure_not_nil equals filter_array generate_random_table
    get_random_array_indices has_intersection index_lookup_table index_of_condition insert_sorted insert_unique
    invert_inplace is_array make_non_unique make_strict_nil_exceptions make_strict_with_interface map_to_array max
    merge_array merge_recursive_advanced merge_varargs minidump mirror_array mirror_array_inplace mirror_table
    nested_get partition partition_map percentile reduce remap remove_empty_values remove_sequence safe_get
    select_array select_map shallow_copy_array sorted table_to_array tostring ukeys unique_array_values variance
    verify_schema]],
}

local VERMINTIDE = {
  Vector3 = [[clamp_3d deprecated_copy]],
  math = [[angle_lerp bounce box_overlap_box cartesian_to_polar catmullrom circular_to_square_coordinates
    closest_position distributed_point_matching diststance_3d dot2D easeInOutCubic easeInQuint easeOutCubicInv
    easeOutQuint ease_exp ease_in_back ease_in_circ ease_in_out_back ease_in_out_quart ease_in_quart ease_out_back
    ease_out_circ ease_out_elastic ease_out_quart ease_out_quart_inv ease_pulse get_random_point_inside_box_seeded
    get_uniformly_random_point_inside_sector get_uniformly_random_point_inside_sector_seeded linear linear_inv
    next_random_range normalize point_is_inside_2d_box point_is_inside_2d_triangle point_is_inside_aabb
    point_is_inside_box point_is_inside_cylinder point_is_inside_oobb point_is_inside_view polar_to_cartesian
    quat_angle radian_lerp rand_utf8_string random_seed round_to_closest_multiple sirp stride_index uuid
    value_inside_range wrap_index_between]],
  string = [[chunk_from_right damerau_levenshtein_distance insert is_snake_case levenshtein remove tohex]],
  table = [[add_meta_logging append_non_indexed append_recursive append_unique append_varargs array_average
    array_remove_if array_to_map array_to_table autovivified compare convert_lookup copy_array count_if create_copy
    crop dump_string enum_lookup enum_safe every fill filter_array filter_to_array flat get_value_or_last
    insert_unique keys_if map_to_array max max_func merge_varargs min minidump mirror_array mirror_array_inplace
    mirror_table ordered_enum recursive_compare recursive_readonlytable remove_array_value remove_empty_values
    remove_if safe_get select_array select_map shallow_equal sort_span sorted split_unordered table_to_array
    tostring]],
}

for library, names in pairs(IS_DARKTIDE and DARKTIDE or VERMINTIDE) do
  for name in names:gmatch("%S+") do
    _G[library][name] = _G[library][name] or stand_ins.new(library .. "." .. name)
  end
end
