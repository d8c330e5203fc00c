//! The list of all rules.

use super::rule::Rule;
use super::{
    bad_resource, blocking_load, box_churn, changed_while_iterating, colon_call, const_write, copy_cost, dangling_ref,
    dead_handle, dead_key, growth, inspector_limit, kept_temp, leaked_handle, lost_write, missing_asset,
    no_such_element, not_loaded, not_there, nothing_ran, off_thread, orphaned_handle, over_budget, over_limit,
    repeated_hook, reused_address, sandboxed, script_encoding, script_error, stale_temp, stand_in, temp_overflow,
    unloaded_in_use, unmodelled_call, unused_load, wrong_type,
};
use crate::text::words;

pub const ALL: &[&Rule] = &[
    &stale_temp::RULE,
    &dead_handle::RULE,
    &colon_call::RULE,
    &wrong_type::RULE,
    &temp_overflow::RULE,
    &not_loaded::RULE,
    &not_there::RULE,
    &missing_asset::RULE,
    &bad_resource::RULE,
    &unloaded_in_use::RULE,
    &const_write::RULE,
    &dangling_ref::RULE,
    &changed_while_iterating::RULE,
    &no_such_element::RULE,
    &over_limit::RULE,
    &over_budget::RULE,
    &script_error::RULE,
    &nothing_ran::RULE,
    &leaked_handle::RULE,
    &box_churn::RULE,
    &growth::RULE,
    &blocking_load::RULE,
    &lost_write::RULE,
    &repeated_hook::RULE,
    &off_thread::RULE,
    &kept_temp::RULE,
    &orphaned_handle::RULE,
    &dead_key::RULE,
    &reused_address::RULE,
    &unused_load::RULE,
    &copy_cost::RULE,
    &inspector_limit::RULE,
    &sandboxed::RULE,
    &script_encoding::RULE,
    &stand_in::RULE,
    &unmodelled_call::RULE,
];

pub fn find(id: &str) -> Option<&'static Rule> {
    ALL.iter().copied().find(|rule| rule.id == id)
}

pub fn unknown(id: &str) -> String {
    match words::nearest(id, ALL.iter().map(|rule| rule.id)) {
        Some(nearest) => format!("unknown rule `{id}`: did you mean `{nearest}`?"),
        None => format!("unknown rule `{id}`: `tenure explain` lists them"),
    }
}
