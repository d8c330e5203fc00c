//! A script cannot tell that its coverage is measured.

use crate::{Run, check_json, project};

/// With the sandbox and without, since only the sandbox has a `debug` of ours.
fn run(script: &str) -> [Run; 2] {
    let folder = project(&[("main.lua", script)]);
    [&["--frames", "1"][..], &["--frames", "1", "--trust"]].map(|arguments| check_json(folder.path(), arguments))
}

fn assert_measured(script: &str, printed: &str) {
    for run in run(&format!("{script}\nfunction never() end")) {
        let coverage = &run.json()["coverage"];
        assert_eq!((run.output().join("\n"), run.rules()), (printed.to_owned(), vec![]));
        assert_eq!(coverage["not_run"].as_array().unwrap().len(), 1, "{coverage}");
        assert!(coverage["not_run"][0]["function"] == "never" && coverage["not_run"][0]["never_loaded"].is_null());
    }
}

fn numbered(prefix: &str, count: usize, separator: &str) -> String {
    (0..count).map(|number| format!("{prefix}{number}")).collect::<Vec<_>>().join(separator)
}

#[test]
fn the_main_chunk_is_the_main_chunk() {
    let script = "local first, info = 1, debug.getinfo(1, 'Su')
        print(info.what, info.linedefined, info.nups, (debug.getlocal(1, 1)), select('#', ...))";
    assert_measured(script, "main\t0\t0\tfirst\t0");
}

#[test]
fn a_function_has_only_its_own_upvalues_and_any_environment() {
    let script = "local __tenure = 7
        local function f() if __tenure then return __tenure end end
        print(setfenv(f, {})(), debug.getinfo(f, 'u').nups, debug.getupvalue(f, 1))";
    assert_measured(script, "7\t1\t__tenure\t7");
}

#[test]
fn a_file_at_luas_limits_of_upvalues_and_locals_is_measured() {
    let (locals, upvalues) = (numbered("v", 199, ", "), numbered("v", 60, " or "));
    assert_measured(
        &format!("local {locals} = 5\nlocal function f() return {upvalues} end\nif f then print(f()) end"),
        "5",
    );
}

#[test]
fn every_arm_gives_what_it_would() {
    let script =
        "local function pick(a, b) if a then return 1 elseif b == nil or not b then return 2 end return 3, 4 end
        for i = 1, 3 do if i == 2 then goto skip end local x = i print(x, pick(false, x > 1)) ::skip:: end
        if false then else (print)('bracket') end";
    assert_measured(script, "1\t2\n3\t3\t4\nbracket");
}

#[test]
fn a_dumped_function_has_no_address_in_it_and_runs_on() {
    let script = "local function f(a) if a then return 'yes' end return 'no' end
        local bytes = string.dump(f)
        print(f(true), f(false), (loadstring(bytes) or f)(true), (bytes:gsub('.', string.byte)))";
    let [sandboxed, trusted] = run(script);
    assert!(trusted.output()[0].starts_with("yes\tno\tyes\t") && trusted.output() == sandboxed.output());
    assert_eq!(trusted.json()["coverage"]["ran"], 1);
}

#[test]
fn a_script_may_ask_for_the_compiler() {
    assert_measured("jit.on() local n = 0 for i = 1, 2000 do if i % 2 == 0 then n = n + 1 end end print(n)", "1000");
}

#[test]
fn the_order_of_string_keys_is_the_same_in_every_run_of_one_seed() {
    let script = "local n = 0
        function update()
          local keys, order = { __index = 1, ['end'] = 1 }, {}
          for i = 1, 400 do n = n + 1 keys['k' .. n % 1000] = { i } end
          for key in pairs(keys) do order[#order + 1] = key end
          print(table.concat(order, ' '))
        end";
    let folder = crate::project(&[("main.lua", script)]);
    let order = |seed| crate::check_json(folder.path(), &["--frames", "70", "--seed", seed]).output();
    assert!(order("0") == order("0") && order("0") != order("1"));
}
