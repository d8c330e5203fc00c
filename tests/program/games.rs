//! What the two games and their frameworks do, each in its own way.

use crate::mods::{DARKTIDE, VERMINTIDE, run, run_with};

/// What the script prints in Darktide and in Vermintide 2, with spaces between the values and the lines.
fn prints(script: &str) -> [String; 2] {
    [DARKTIDE, VERMINTIDE].map(|game| run(game, script).output().join(" ").replace('\t', " "))
}

#[test]
fn helpers_of_one_name_differ() {
    let script = "local list = { 5, 6, 7 }
        print(table.swap_delete(list, 1), select(2, table.pack(1, nil)), select('#', table.keys(list)))
        table.for_each(list, function(value) return value + 1 end)
        print(list[1], table.size(table.filter(list, function() return 1 end)), table.set({}, list) == list)
        print(math.round(-2.5), math.auto_lerp(0, 1, 10, 20, 2), math.clamp01(3))";
    assert_eq!(prints(script), ["3 2 1 8 2 true -3 30 1", "5 2 2 8 0 true -2 20 1"]);
}
