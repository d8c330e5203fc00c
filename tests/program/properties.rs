//! Seeded trials of the whole program. `TENURE_FUZZ=100` tries a hundred times as many seeds.

use crate::{check_json, project};

pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TENURE_FUZZ").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn no_arguments_crash_a_binding() {
    let assets = "\"/Game/Hat\" = { type = \"StaticMesh\" bytes = 9 }";
    let folder = project(&[("main.lua", include_str!("every_binding.lua")), ("assets.sjson", assets)]);
    for seed in seeds(1) {
        let run =
            check_json(folder.path(), &["--frames=25", "--seed", &seed.to_string(), "--set=limits.frame_seconds=120"]);
        assert!(
            run.status == 1 && run.stderr.is_empty() && run.json()["complete"] == true,
            "seed {seed}: {} {:?}",
            run.stderr,
            run.faults()
        );
        let counts: Vec<u64> = run.output().last().unwrap().split('\t').map(|count| count.parse().unwrap()).collect();
        println!("seed {seed}: functions, calls, and calls that were accepted: {counts:?}");
        assert!(counts[0] > 3000 && counts[1] == counts[0] * 100 && (1..counts[1]).contains(&counts[2]), "{counts:?}");
    }
}

/// A thing's life in three steps, each in a later frame. `$` is where it is kept, and `#` the story's number.
struct Story {
    lines: [&'static str; 3],
    /// A step, and a wrong version of it.
    wrong: (usize, &'static str),
    /// The rule, and the step that it points at.
    finding: (&'static str, usize),
}

const fn story(lines: [&'static str; 3], wrong: (usize, &'static str), finding: (&'static str, usize)) -> Story {
    Story { lines, wrong, finding }
}

const SPAWN: &str = "$ = World.spawn_unit(W, 'rat', Vector3(1, 2, 3))";
const HATS: &str = "$ = { all = UE.TArray(FHat) } $.all:Add(FHat()) $.first = $.all:GetRef(1)";
const STORIES: [Story; 11] = [
    story([SPAWN, "Unit.world($)", "World.destroy_unit(W, $)"], (1, "$:world()"), ("colon-call", 1)),
    story(
        ["", "$ = Vector3(1, 2, 3)", "$ = Vector3.up() Vector3.length($)"],
        (2, "Vector3.length($)"),
        ("stale-temp", 2),
    ),
    story(
        [
            "",
            "",
            "$ = Quaternion.identity() local mark = Script.temp_byte_count() Vector3.zero() Script.set_temp_byte_count(mark) Quaternion.up($)",
        ],
        (
            2,
            "local mark = Script.temp_byte_count() $ = Quaternion.identity() Script.set_temp_byte_count(mark) Vector3.zero() Quaternion.up($)",
        ),
        ("stale-temp", 2),
    ),
    story(
        [SPAWN, "World.destroy_unit(W, $)", "if Unit.alive($) then Unit.world($) end"],
        (2, "Unit.world($)"),
        ("dead-handle", 2),
    ),
    story(
        [SPAWN, "Unit.set_local_position($, 1, Vector3.zero())", "World.destroy_unit(W, $)"],
        (2, "$ = nil"),
        ("leaked-handle", 0),
    ),
    story(
        [SPAWN, "Unit.set_local_position($, 1, Vector3.zero())", "World.destroy_unit(W, $)"],
        (1, "Unit.set_local_position($, 1, Vector3Box())"),
        ("wrong-type", 1),
    ),
    story(
        ["$ = Application.new_world()", "World.spawn_unit($, 'cat')", "World.units($) Application.release_world($)"],
        (2, "Application.release_world($) World.units($)"),
        ("dead-handle", 2),
    ),
    story(
        [
            "$ = Application.resource_package('p#') ResourcePackage.load($) ResourcePackage.flush($)",
            "World.destroy_unit(W, World.spawn_unit(W, 'p#'))",
            "Application.release_resource_package($)",
        ],
        (1, "ResourcePackage.unload($) World.spawn_unit(W, 'p#')"),
        ("not-loaded", 1),
    ),
    story([HATS, "$.first.Size = 2", "local _ = $.first.Size"], (1, "$.all:Add(FHat())"), ("dangling-ref", 2)),
    story([HATS, "$.all:GetRef(1).Size = 2", "$.all:Get(1)"], (1, "$.all:Get(1).Size = 2"), ("lost-write", 1)),
    story(
        [HATS, "local _ = $.all:GetConstRef(1).Size", "$.all:Clear()"],
        (1, "$.all:GetConstRef(1).Size = 2"),
        ("const-write", 1),
    ),
];

/// Gives a script of several stories, and the finding of the one that has a mistake, if one has.
fn generate(random: &mut fastrand::Rng) -> (String, Option<String>) {
    let mut lines = vec![
        "W, FHat, Steps, Deep = Application.new_world(), UE.Struct('FHat', 'int Size'), {}, { er = {} }".to_owned(),
    ];
    let (count, mut expected) = (random.usize(1..9), None);
    let spoilt = random.usize(..count * 3 / 2 + 1);
    for number in 0..count {
        let story = &STORIES[random.usize(..STORIES.len())];
        let place = ["kept#", "Global#", "Deep.er[#]"][random.usize(..3)];
        lines.push(format!("local kept{number}"));
        let middle = random.u32(1..70);
        for (step, frame) in [0, middle, middle + random.u32(1..30)].into_iter().enumerate() {
            let code = if number == spoilt && step == story.wrong.0 { story.wrong.1 } else { story.lines[step] };
            let wrapper = ["(function() @ end)()", "pcall(function() @ end)", "coroutine.wrap(function() @ end)()"]
                [random.usize(..3)];
            let code = wrapper.replace('@', code).replace('$', place).replace('#', &number.to_string());
            lines.push(format!("table.insert(Steps, {{ {frame}, function() {code} end }})"));
            if number == spoilt && step == story.finding.1 {
                expected = Some(format!("{}:{}", story.finding.0, lines.len()));
            }
        }
    }
    lines.push("local frame = -1 function update() frame = frame + 1".to_owned());
    lines.push(
        "for _, step in ipairs(Steps) do if step[1] == frame then pcall(step[2]) end end end init = update".to_owned(),
    );
    (lines.join("\n"), expected)
}

#[test]
fn a_planted_mistake_is_the_only_finding() {
    let mut clean = 0;
    for seed in seeds(40) {
        let (script, expected) = generate(&mut fastrand::Rng::with_seed(seed));
        clean += usize::from(expected.is_none());
        let run = check_json(project(&[("main.lua", &script)]).path(), &["--frames=100"]);
        assert_eq!(run.faults(), Vec::from_iter(expected), "seed {seed}:\n{script}");
    }
    assert!(clean > 0 && clean < seeds(40).count());
}
