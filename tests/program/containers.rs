//! Runs random operations on the UE containers from Lua, and on Rust's own, and compares each step.

use indexmap::{IndexMap, IndexSet};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{check_json, project};

/// Elements are numbers in Rust. In Lua `wrap` makes each the element type, and `plain` undoes that.
const ELEMENTS: [&str; 3] = [
    "T = 0; function wrap(n) return n end; plain = wrap",
    "T = ''; wrap = tostring; plain = tonumber",
    "T = UE.Struct('FCell', 'FVector At, TArray<int> Marks')
    function wrap(n) local cell = T(); cell.At.Y = n; cell.Marks:Add(n); return cell end
    function plain(cell) assert(cell.At.Y == cell.Marks[1]); return cell.At.Y end",
];

const HARNESS: &str = "
    local array, map, set = UE.TArray(T), UE.TMap(T, T), UE.TSet(T)
    local function list(container, keyed)
      local texts = {}
      for key, value in pairs(container) do
        texts[#texts + 1] = (keyed and plain(key) .. ': ' or '') .. plain(value)
      end
      assert(#texts == container:Num())
      return table.concat(texts, ', ')
    end
    local function step(operation)
      local ok, result = pcall(operation)
      if not ok then result = assert(result:match('%[tenure:(no%-such%-element)%]'), result) end
      print(tostring(result) .. ' [' .. list(array) .. '] {' .. list(map, true) .. '} {' .. list(set) .. '}')
    end";

#[derive(Default)]
struct Model {
    array: Vec<usize>,
    map: IndexMap<usize, usize>,
    set: IndexSet<usize>,
}

fn said(result: impl ToString) -> Option<String> {
    Some(result.to_string())
}

/// For an operation that gives nothing.
fn nil(operation: impl FnOnce()) -> String {
    operation();
    "nil".to_owned()
}

impl Model {
    /// Gives the Lua for an operation, and its result. None stands for `no-such-element`.
    fn apply(&mut self, operation: u8, a: usize, b: usize) -> (&'static str, Option<String>) {
        let Self { array, map, set } = self;
        let length = array.len();
        let place = |index: usize| index.checked_sub(1).filter(|place| *place < length);
        let found = array.iter().position(|element| *element == a).map(|place| place + 1);
        match operation {
            0..=2 => ("array:Add(A)", said((array.push(a), array.len()).1)),
            3 => ("array:AddUnique(A)", said(found.unwrap_or_else(|| (array.push(a), length + 1).1))),
            4 => ("array:Insert(A, b)", (1..=length + 1).contains(&b).then(|| nil(|| array.insert(b - 1, a)))),
            5 => ("array:Remove(a)", place(a).map(|place| nil(|| _ = array.remove(place)))),
            6 => ("array:RemoveItem(A)", said((array.retain(|element| *element != a), length - array.len()).1)),
            7 => ("array:Set(b, A)", place(b).map(|place| nil(|| array[place] = a))),
            8 => ("array:Swap(a, b)", place(a).zip(place(b)).map(|(a, b)| nil(|| array.swap(a, b)))),
            9 => ("array:Find(A)", said(found.unwrap_or(0))),
            10 => ("plain(array:GetRef(a))", place(a).and_then(|place| said(array[place]))),
            11 => ("array:Resize(math.min(a, #array))", Some(nil(|| array.truncate(a)))),
            12 => ("array:Append(set:ToArray())", Some(nil(|| array.extend(set.iter())))),
            13..=15 => ("map:Add(A, B)", Some(nil(|| _ = map.insert(a, b)))),
            16..=17 => ("map:Remove(A)", said(map.shift_remove(&a).is_some())),
            18 => ("plain(map:Get(A))", map.get(&a).and_then(said)),
            19 => ("map:FindRef(A) ~= nil", said(map.contains_key(&a))),
            20 => ("array:CopyFrom(map:Values())", Some(nil(|| *array = map.values().copied().collect()))),
            21..=22 => ("set:Add(A)", Some(nil(|| _ = set.insert(a)))),
            23 => ("set:Remove(A)", said(set.shift_remove(&a))),
            24 => ("set:Contains(A)", said(set.contains(&a))),
            _ => ("set:Clear()", Some(nil(|| set.clear()))),
        }
    }
}

fn compare(elements: &str, operations: Vec<(u8, usize, usize)>) {
    let (mut model, mut script, mut expected) = (Model::default(), format!("{elements}\n{HARNESS}\n"), Vec::new());
    for (operation, a, b) in operations {
        let (lua, result) = model.apply(operation, a, b);
        script += &format!("step(function() local a, b, A, B = {a}, {b}, wrap({a}), wrap({b}) return {lua} end)\n");
        let result = result.unwrap_or_else(|| "no-such-element".to_owned());
        expected.push(format!("{result} {:?} {:?} {:?}", model.array, model.map, model.set));
    }
    let report = check_json(project(&[("main.lua", script)]).path(), &["--frames", "0"]).json();
    assert_eq!(report["output"], serde_json::json!(expected), "{}", report["findings"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 30, ..ProptestConfig::default() })]

    #[test]
    fn containers_agree_with_rusts(elements in prop::sample::select(&ELEMENTS[..]), operations in prop::collection::vec((0..26u8, 0..9usize, 0..9usize), 1..200)) {
        compare(elements, operations);
    }
}
