//! The same tests, with Lua 5.4 in LuaJIT's place.

use super::{LUA, inquiries, reloading, returning, stepping};

macro_rules! again {
    ($($module:ident::$test:ident;)*) => {$(
        #[test]
        fn $test() {
            LUA.set("lua=5.4");
            $module::$test();
        }
    )*};
}

again! {
    inquiries::the_statement_that_kept_a_vector_is_found_in_its_iteration;
    inquiries::each_way_of_keeping_is_found;
    inquiries::temporaries_are_counted_by_their_callers;
    inquiries::a_census_counts_what_is_held_and_no_garbage;
    reloading::state_is_kept_and_what_was_edited_is_new;
    reloading::a_module_is_renewed_for_those_that_hold_it;
    reloading::a_save_finishes_the_frame_that_stands_and_an_error_in_it_loses_no_state;
    reloading::a_file_saved_the_windows_way_keeps_its_state_and_its_lines;
    returning::made_ended_and_any_use_are_visited_in_their_iterations;
    returning::stepping_back_retraces_the_steps_forward;
    returning::a_handle_and_a_reference_are_visited_at_their_calls;
    returning::input_prompt_lines_and_reloads_are_played_again;
    returning::keys_that_are_objects_come_in_the_same_order_in_a_replay;
    returning::a_lines_own_call_is_not_taken_for_the_tail_call_before_it;
    returning::a_replay_says_where_it_parts_from_the_recording;
    returning::a_visit_that_plays_on_catches_up_with_its_recording;
    stepping::a_run_stands_at_the_faulty_use_with_its_locals;
    stepping::a_plain_lua_error_stands_before_it_unwinds;
    stepping::steps_go_over_into_and_out;
    stepping::a_breakpoint_stops_before_its_line_once_for_each_pass;
    stepping::a_condition_and_a_count_choose_the_hit;
    stepping::steps_and_breakpoints_go_through_coroutines;
    stepping::the_prompt_changes_a_local_and_its_slips_are_no_findings;
    stepping::trees_open_without_running_a_metamethod;
    stepping::a_pause_is_no_overrun_and_an_endless_prompt_line_is_one;
    stepping::a_death_and_a_level_of_the_buffer_stop_at_their_calls;
    stepping::a_fix_rewinds_the_buffer_as_the_script_does;
}
