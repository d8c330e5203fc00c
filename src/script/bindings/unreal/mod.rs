//! The `UE` table: Unreal's values, containers and objects.

mod array;
mod const_objects;
mod convert;
mod declare;
mod functions;
mod iterate;
mod keyed;
mod members;
mod object;
mod optional;
mod pointer;
mod shared;
mod soft;
mod soft_paths;
mod stock_game;
mod streaming;
mod text;
mod vector;

use crate::script::bind::Table;
use crate::script::family::Family;
pub use declare::table;

pub fn natives(native: Table) -> Table {
    stock_game::natives(streaming::natives(functions::natives(declare::natives(native))))
}

/// The tables inside `UE`, and those that only serve as metatables.
pub fn tables() -> Vec<Table> {
    let mut tables =
        vec![members::value(), members::structs(), declare::struct_type(), object::table(), iterate::table()];
    tables.extend([vector::vector(), vector::color(), array::table(), keyed::map(), keyed::set(), optional::table()]);
    tables.extend(text::tables().into_iter().chain(pointer::tables()).chain(soft::tables()));
    tables.extend([object::class_table(), streaming::table()]);
    tables
}

pub fn method_names(family: Family) -> Vec<&'static str> {
    let own = tables().into_iter().filter(|table| table.family == Some(family as u8));
    own.flat_map(|table| table.functions).map(|(name, _)| name).collect()
}
