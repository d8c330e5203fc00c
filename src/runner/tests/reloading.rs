//! What a reload keeps.

use super::{Debugged, breakpoint};
use crate::capture::Frame;
use crate::runner::{Aim, Command};

impl Debugged {
    fn save(&mut self, name: &str, script: &str) {
        let reloads = self.session.capture.reloads.len();
        std::fs::write(self.folder.path().join(name), script).unwrap();
        self.session.until(|session| session.capture.reloads.len() > reloads);
    }

    fn next_output(&mut self) -> String {
        self.session.play(1).capture.output.last().unwrap().text.replace('\t', " ")
    }
}

const GAME: &str = "local SPEED, count = 4, 0
local list, Class = {}, { size = 1, made = 0 }
Class.__index = Class
for i = 1, 2 do list[#list + 1] = i end
local world = Application.new_world()
local pet
local function word() return 'old' end
function Class:speak() return word() .. self.size end
function init() pet, Class.made = setmetatable({}, Class), 1 Later = function() return word() .. count end end
function update()
  count, list[#list + 1] = count + 1, 0
  local function shadow(count) return function() return count end end
  Shadow = shadow(99)
  print(count, #list, SPEED, pet:speak(), Class.made, #Application.worlds(), World.num_units(world), Later())
end";

#[test]
pub(super) fn state_is_kept_and_what_was_edited_is_new() {
    let mut run = Debugged::start(GAME, Vec::new());
    assert_eq!(run.next_output(), "1 3 4 old1 1 1 0 old1");
    let edited = GAME.replace("'old'", "'new'").replace("= 4, 0", "= 9, 0").replace("size = 1", "size = 2");
    run.save("main.lua", &edited.replace(".. self.size", ".. '!' .. self.size"));
    assert_eq!(run.next_output(), "2 4 9 new!2 1 1 0 new2");
    let locals = &run.session.capture.reloads[0].locals;
    let told =
        Vec::from_iter(locals.iter().map(|(name, is_kept)| format!("{name}{}", if *is_kept { "" } else { "*" })));
    assert_eq!(told, ["Class", "SPEED*", "count", "list", "pet", "world"]);

    run.save("main.lua", "function broken(");
    run.save("main.lua", &edited.replace("= 9, 0", "= 9, 50"));
    assert_eq!(run.next_output(), "51 5 9 new2 1 1 0 new51");
    assert_eq!(run.session.capture.count_findings(crate::capture::Severity::Error), 0);
}

#[test]
pub(super) fn a_module_is_renewed_for_those_that_hold_it() {
    let module = |word: &str| format!("local M = {{}}\nfunction M.word() return '{word}' end\nreturn M");
    let mut run = Debugged::start(
        "local M\nfunction update() M = M or require('lib') print(M.word(), M == require('lib')) end",
        Vec::new(),
    );
    std::fs::write(run.folder.path().join("lib.lua"), module("old")).unwrap();
    assert_eq!(run.next_output(), "old true");
    run.save("lib.lua", &module("new"));
    assert_eq!(run.next_output(), "new true");
}

#[test]
pub(super) fn a_save_finishes_the_frame_that_stands_and_an_error_in_it_loses_no_state() {
    let script = "local n = 0\nfunction update()\nn = n + 1\nprint(n)\nend\n";
    let mut run = Debugged::start(script, vec![super::breakpoint(4, "n == 2", 0)]);
    run.session.play(5);
    run.save("main.lua", &format!("{script}pcall(print, 'again')\n"));
    assert!(run.session.debugging.standing.is_none() && run.session.capture.last_frame() == Frame(2));
    std::fs::write(run.folder.path().join("main.lua"), format!("{script}error('late')")).unwrap();
    run.session.until(|session| session.debugging.standing.is_some());
    run.session.play(0);
    assert_eq!(run.next_output(), "3");
}

#[test]
pub(super) fn a_file_saved_the_windows_way_keeps_its_state_and_its_lines() {
    let mut run = Debugged::start(GAME, Vec::new());
    run.next_output();
    run.save("main.lua", &format!("\u{feff}{}", GAME.replace('\n', " -- café\r\n")));
    assert_eq!(run.next_output(), "2 4 4 old1 1 1 0 old2");
    run.session.send(Command::PauseAt(vec![breakpoint(13, "count == 4", 0)]));
    assert_eq!((run.session.play(9).line(), &*run.session.value("count")), (13, "4"));
    let mut visit = run.visit(run.session.present(), Aim::Before, None);
    assert_eq!((visit.session.line(), &*visit.session.value("count"), visit.parting), (12, "4", None));
}
