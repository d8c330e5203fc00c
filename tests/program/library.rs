//! Compares the sandbox's standard library with plain LuaJIT's.

use std::collections::BTreeSet;

use crate::{check_json, project, repository};

/// Every name in the globals, the libraries, a file's methods and the modules that are built in.
const NAMES: &str = "local names = {}
    local function list(prefix, members)
      for name in pairs(members) do names[#names + 1] = prefix .. tostring(name) end
    end
    list('', _G)
    for name in ('bit coroutine debug io jit math os package string table'):gmatch('%S+') do list(name .. '.', _G[name]) end
    list('file:', getmetatable(io.tmpfile()).__index)
    for name in ('ffi jit.opt jit.profile jit.util string.buffer table.clear table.new'):gmatch('%S+') do
      names[#names + 1] = pcall(require, name) and name or nil
    end
    return table.concat(names, '\\n')";

#[allow(unsafe_code)]
fn in_plain_luajit(script: &str, argument: &str) -> String {
    // SAFETY: only this has all the libraries, and the scripts are ours.
    unsafe { mlua::Lua::unsafe_new() }.load(script).call(argument).unwrap()
}

fn in_the_sandbox(script: &str) -> String {
    let folder = project(&[("main.lua", "print(assert(loadfile('script'))('scratch'))"), ("script.lua", script)]);
    check_json(folder.path(), &["--frames=0"]).output().join("\n")
}

#[test]
fn the_manual_lists_all_that_is_left_out() {
    let (plain, ours) = (in_plain_luajit(NAMES, ""), in_the_sandbox(NAMES));
    let ours = BTreeSet::from_iter(ours.lines());
    let lacking =
        BTreeSet::from_iter(plain.lines().filter(|name| !ours.contains(name) && !name.starts_with("file:__")));
    let page = std::fs::read_to_string(repository().join("docs/limits.md")).unwrap();
    let rows = page.split("| left out |").nth(1).unwrap().lines().skip(2).take_while(|line| line.starts_with('|'));
    let listed = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
    assert_eq!(lacking, BTreeSet::from_iter(listed));
}

#[test]
fn what_is_there_behaves_alike() {
    let (script, folder) = (include_str!("library.lua"), tempfile::tempdir().unwrap());
    let (plain, ours) =
        (in_plain_luajit(script, folder.path().join("scratch").to_str().unwrap()), in_the_sandbox(script));
    let differing = Vec::from_iter(plain.lines().zip(ours.lines()).filter(|(plain, ours)| plain != ours));
    assert!(differing.is_empty() && plain.lines().count() == ours.lines().count(), "{differing:#?}\n{ours}");
}

#[test]
fn a_date_has_one_time_in_every_zone() {
    let folder = project(&[("main.lua", "print(os.time({ year = 2000, month = 1, day = 1, hour = 0 }))")]);
    let mut tenure = std::process::Command::new(env!("CARGO_BIN_EXE_tenure"));
    assert!(
        tenure.arg("check").arg(folder.path()).env("TZ", "JST-9").output().unwrap().stdout.starts_with(b"946684800")
    );
}
