//! What a stranger's scripts cannot do, what trust allows, and the limits.

use crate::{check, check_json, project};

#[test]
fn writes_stay_in_memory_and_can_be_read_back() {
    let script = "local file = io.open('keep.txt', 'a') file:write('two\\n', 3) file:close()
        print(io.open('KEEP.txt'):read('*l', '*l', '*n'))
        io.output('../new.txt') io.write('abcd') io.output():seek('set', 1) io.write('X') io.close() io.output(io.stdout)
        print(os.rename('../new.txt', 'moved'), io.open('moved'):read('*a'), os.remove('keep.txt'), (io.open('keep.txt')))";
    let folder = project(&[("game/main.lua", script), ("game/keep.txt", "one\r\n")]);
    assert_eq!(check_json(&folder.path().join("game"), &[]).output(), ["one\ttwo\t3", "true\taXcd\ttrue\tnil"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("game/keep.txt")).unwrap(), "one\r\n");
    assert_eq!(walkdir::WalkDir::new(folder.path()).into_iter().count(), 4);
}

#[test]
fn only_the_user_can_lift_the_sandbox() {
    let script =
        "local function try(f, ...) local ok, result = pcall(f, ...) io.write(ok and result and 'y' or 'n') end
        try(io.open, '../secret.txt') try(require, 'ffi') try(loadstring, string.dump(function() end))
        try(function() return io.popen('echo a'):read() end) try(function() return debug.getregistry() end)
        Kept = io.open('made.txt', 'w') assert(Script.type_name(Kept) ~= 'Vector3Box')";
    let folder = project(&[("game/main.lua", script), ("secret.txt", "")]);
    let game = folder.path().join("game");
    let sandboxed = check_json(&game, &[]);
    assert_eq!(
        (sandboxed.output(), sandboxed.rules(), game.join("made.txt").exists()),
        (vec!["nnnnn".into()], vec!["sandboxed".into(); 2], false)
    );
    assert_eq!(
        (check_json(&game, &["--trust"]).output(), game.join("made.txt").exists()),
        (vec!["yyyyy".into()], true)
    );
    std::fs::write(game.join("tenure.toml"), "trust = true").unwrap();
    assert_eq!(check(&game, &[]).status, 2);
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out() {
    let script = "print((io.open('out/secret.lua')) ~= nil, (pcall(require, 'out/secret')), (pcall(dofile, 'file')), (pcall(require, 'inside')))";
    let folder = project(&[("game/main.lua", script), ("game/real.lua", ""), ("private/secret.lua", "")]);
    for (link, target) in [("out", "../private"), ("file.lua", "../private/secret.lua"), ("inside.lua", "real.lua")] {
        std::os::unix::fs::symlink(target, folder.path().join("game").join(link)).unwrap();
    }
    let game = folder.path().join("game");
    assert_eq!(check_json(&game, &[]).output(), ["false\tfalse\tfalse\ttrue"]);
    assert_eq!(check_json(&game, &["--trust"]).output(), ["true\ttrue\ttrue\ttrue"]);
}

#[test]
fn nothing_that_debug_reaches_is_ours() {
    let script = "local seen, count = {}, 0
        local function search(value)
          if (type(value) ~= 'table' and type(value) ~= 'function') or seen[value] then return end
          seen[value], count = true, count + 1
          if type(value) == 'function' then
            for place = 1, 60 do search(select(2, debug.getupvalue(value, place))) end
            return search(getfenv(value))
          end
          assert(not rawget(value, 'on_behalf_of') and not rawget(value, 'getregistry') and not rawget(value, '__gc'))
          for key, field in next, value do search(key) search(field) end
          search(debug.getmetatable(value))
        end
        local function look()
          for level = 0, 40 do
            if not debug.getinfo(level) then break end
            search(debug.getinfo(level, 'f').func)
            for place = -9, 40 do search((select(2, debug.getlocal(level, place)))) end
          end
        end
        local mine = 'found'
        assert(select(2, debug.getlocal(1, 5)) == mine and debug.getinfo(1, 'l').currentline == 21)
        look() search(_G) search(getmetatable(Vector3Box())) search(getmetatable(Vector3.zero()))
        print(setmetatable({}, { __tostring = function() look() return tostring(count > 3000) end }))";
    let description = "return { run = function() new_mod('M', { mod_script = 'M/main' }) end }";
    let folder = project(&[("main.lua", script), ("M.mod", description)]);
    for opened in ["main.lua", "M.mod"] {
        assert_eq!(check_json(&folder.path().join(opened), &[]).output(), ["true"], "{opened}");
    }
}

#[test]
fn the_watchdog_stays_on_and_handles_cannot_be_forged() {
    let script = "assert(not pcall(Unit.world, newproxy()) and not pcall(Vector3Box.unbox, newproxy(true)))
        jit.on() debug.sethook()
        while true do pcall(function() while true do end end) end";
    let run = check_json(project(&[("main.lua", script)]).path(), &["--set", "limits.frame_seconds=0.3"]);
    assert_eq!(run.faults(), ["wrong-type:1", "over-limit:3"]);
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let (many, large) = ("pcall(Unit.world)\n".repeat(9), "-- a line\n".repeat(200_000));
    let folder = project(&[("many.lua", &*many), ("large.lua", &*large)]);
    let flood = check_json(&folder.path().join("many.lua"), &["--set", "limits.findings=4"]);
    assert!(flood.faults().len() == 5 && flood.stdout.contains("limits.findings") && flood.json()["complete"] == false);
    assert!(
        check(&folder.path().join("large.lua"), &["--set", "limits.file_mib=1"]).stdout.contains("limits.file_mib")
    );
}

#[test]
fn a_projects_own_settings_cannot_raise_a_limit_without_end() {
    let folder =
        project(&[("main.lua", "UE.TArray(UE.FVector):Resize(1e9)"), ("tenure.toml", "limits.memory_mib = 9000")]);
    assert!(check(folder.path(), &[]).stdout.contains("more than 4"));
    assert!(check(folder.path(), &["--set", "limits.memory_mib=5120"]).stdout.contains("more than 5"));
}

#[test]
fn a_scripts_text_cannot_drive_the_terminal() {
    let script = "print('\\27[2J\\194\\155\\127\\7') -- \x1b]0;title\x07\nerror('\\27[31m\\r\\194\\155')";
    let folder = project(&[("main.lua", script)]);
    for format in ["text", "json", "sarif"] {
        let run = check(folder.path(), &["--format", format]);
        assert!(
            run.status == 1 && !run.stdout.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter)),
            "{format}"
        );
    }
    assert_eq!(check_json(folder.path(), &[]).output(), ["\x1b[2J\u{9b}\x7f\x07"]);
}
