//! What only our own Lua can call. `assets/lua/native.d.lua` declares it.

mod checkout;
mod choices;
mod coverage;
mod debugging;
mod hosts;
mod lifetimes;
mod mods;
mod reloading;
mod runtime;
mod sandbox;
mod scenario;
mod usage;

use super::unreal;
use crate::script::bind::Table;

pub fn table() -> Table {
    let parts = [
        checkout::natives,
        choices::natives,
        coverage::natives,
        debugging::natives,
        hosts::natives,
        lifetimes::natives,
        mods::natives,
        reloading::natives,
        sandbox::natives,
        scenario::natives,
        usage::natives,
        unreal::natives,
    ];
    parts.iter().fold(runtime::table(), |table, add| add(table))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::project::own_script;

    #[test]
    fn the_declarations_name_each_native_and_no_other() {
        let (of_rust, _) = own_script("native.d.lua").unwrap().split_once("---@class NativeTables").unwrap();
        let (_, of_rust) = of_rust.split_once("---@class NativeRuntime").unwrap();
        let declared = of_rust.lines().filter_map(|line| line.strip_prefix("---@field ")?.split(' ').next());
        let table = super::table();
        let functions = table.functions.iter().map(|(name, _)| *name);
        let real = functions.chain(table.constants.iter().map(|(name, _)| *name));
        assert_eq!(declared.collect::<BTreeSet<_>>(), real.collect());
    }
}
