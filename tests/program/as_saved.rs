//! Files as people keep them.

use crate::{check_json, project};

#[test]
fn a_mod_is_off_however_its_line_is_commented_out() {
    let [a, b, bee] = ["A", "B", "Bee"].map(|name| format!("return {{ run = function() print('{name}') end }}"));
    for order in ["A\n--B (broken)", "A\r\n---B", "-- Load order\rA\r-- B\r", "A\n--\tb -- since the patch"] {
        let folder =
            project(&[("A/A.mod", &*a), ("B/B.mod", &b), ("Bee/Bee.mod", &bee), ("mod_load_order.txt", order)]);
        assert_eq!(check_json(folder.path(), &["--runs=1", "--frames=1"]).output(), ["A", "Bee"], "{order:?}");
    }
}
