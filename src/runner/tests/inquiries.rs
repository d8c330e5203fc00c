//! What a replay finds out.

use super::Debugged;
use crate::capture::{FindingId, Frame};
use crate::runner::{Aim, Anchor, Inquiry, Population, Position, Reply};

impl Debugged {
    fn ask(&self, goal: Position, inquiry: Inquiry) -> Reply {
        self.visit(goal, Aim::At, Some(inquiry)).session.debugging.replies.remove(0).1
    }

    /// The first holder of the error that the run stands on, and the line that kept it with its `i`.
    fn kept(&self) -> (String, u32, String) {
        let (finding, found) = self.session.capture.ranked_findings()[0];
        let inquiry = Inquiry::Kept { finding, subject: found.diagnosis.subject.unwrap(), since: Frame(0) };
        let Reply::Kept(kept) = self.ask(Position::at(found.at.frame, Anchor::Occurrence(finding, 1)), inquiry) else {
            panic!()
        };
        let mut visit = self.visit(kept[0].position, Aim::At, None);
        assert_eq!(visit.session.line(), kept[0].line.number);
        (kept[0].holder.clone(), kept[0].line.number, visit.session.value("i"))
    }
}

#[test]
pub(super) fn the_statement_that_kept_a_vector_is_found_in_its_iteration() {
    let mut run = Debugged::start(super::returning::LOOP, Vec::new());
    assert_eq!(run.session.play(9).capture.ranked_findings()[0].0, FindingId(0));
    assert_eq!(run.kept(), ("update > upvalue trail.best".to_owned(), 9, "7".to_owned()));
}

#[test]
pub(super) fn each_way_of_keeping_is_found() {
    for (keep, fetch) in [
        ("Global = v", "Global"),
        ("up = v", "up"),
        ("T.list[#T.list + 1] = v", "T.list[1]"),
        ("table.insert(T.list, v)", "T.list[1]"),
        ("T[v] = true", "(function() for key in pairs(T) do if key ~= 'list' then return key end end end)()"),
        ("T.entry = { at = v }", "T.entry.at"),
        ("T.get = function() return v end", "T.get()"),
        ("Unit.set_data(Rat, 'at', v)", "Unit.get_data(Rat, 'at')"),
    ] {
        let script = format!(
            "local up\nW, T, N = Application.new_world(), {{ list = {{}} }}, 0 Rat = World.spawn_unit(W, 'rat')
            local function keep(v, i)\n{keep}\nlocal other = {{}} other.copy = T.list[1]\nend
            function update()\nN = N + 1
              for i = 1, N == 1 and 5 or 0 do
                local v = World.spawn_unit(W, 'cat')
                if i == 3 then keep(v, i) end
                World.destroy_unit(W, v)
              end
              if N == 3 then Unit.name({fetch}) end\nend"
        );
        let mut run = Debugged::start(&script, Vec::new());
        run.session.play(9);
        let (_, line, i) = run.kept();
        assert_eq!((line, &*i), (4, "3"), "{keep}");
    }
}

#[test]
pub(super) fn temporaries_are_counted_by_their_callers() {
    let script = "local function make(n)\nfor i = 1, n do local m = Matrix4x4.identity() end\nend\nfunction update()\nmake(2)\nmake(5)\nend";
    let mut run = Debugged::start(script, Vec::new());
    run.session.play(6);
    let Reply::Callers(mut rows) = run.ask(Position::end_of(Frame(4)), Inquiry::Callers(Frame(2), Frame(4))) else {
        panic!()
    };
    rows.sort_by_key(|row| row.count);
    let rows =
        Vec::from_iter(rows.iter().map(|row| (&*row.function, row.caller.unwrap().number, row.count, row.bytes)));
    assert_eq!(rows, [("make", 5, 6, 384), ("make", 6, 15, 960)]);
}

#[test]
pub(super) fn a_census_counts_what_is_held_and_no_garbage() {
    let script = "Cache, N = {}, 0\nfunction update()\nN = N + 1
        Cache['entry' .. N] = { name = 'rat ' .. N, box = Vector3Box(), get = function() return N end }
        for i = 1, 30 do local litter = { Vector3Box(), 'litter' .. i .. N } end\nend";
    let mut run = Debugged::start(script, Vec::new());
    run.session.play(70);
    for frame in [59, 61] {
        let Reply::Census(census) = run.ask(Position::end_of(Frame(frame)), Inquiry::Census(Frame(frame))) else {
            panic!()
        };
        let count = |is_it: fn(&Population) -> bool| {
            census.counts.iter().filter(|(population, _)| is_it(population)).map(|(_, it)| it.count).sum::<u64>()
        };
        let counts = [
            count(|it| *it == Population::Tables("Cache[*]".into())),
            count(|it| *it == Population::Strings("Cache".into())),
            count(|it| matches!(it, Population::Closures(line) if line.number == 4)),
            count(|it| matches!(it, Population::Userdata(_))),
        ];
        assert_eq!(counts, [u64::from(frame); 4]);
    }
}
