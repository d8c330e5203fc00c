//! Feeds damaged input to the parsers that we wrote. `TENURE_FUZZ=100` tries a hundred times as much.

use std::path::Path;
use std::time::Duration;

use crate::capture::{End, format};
use crate::project::declarations::Declarations;
use crate::project::{Document, Opening, Progress, Project, decode};
use crate::report::{self, Report, Run};
use crate::runner::{Command, Launch, Pace, PauseOn, Plan, Session, Status};
use crate::syntax::quote;

/// Each seed, with a generator of its own, so that a failure can be run alone.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, fastrand::Rng)> {
    let scale = std::env::var("TENURE_FUZZ").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(|seed| (seed, fastrand::Rng::with_seed(seed)))
}

pub fn damage(original: &[u8], words: &[&str], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let range = start..(start + random.usize(..24)).min(bytes.len());
        let replacement: Vec<u8> = match random.u8(..6) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => bytes[range.clone()].repeat(random.usize(..300)),
            3 => original[random.usize(..=original.len())..].iter().copied().take(random.usize(..40)).collect(),
            _ => random.choice(words).unwrap().repeat(if random.u8(..20) == 0 { 3000 } else { 1 }).into(),
        };
        bytes.splice(if random.bool() { range } else { start..start }, replacement);
    }
    bytes
}

fn sample(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_scripts").join(path)
}

fn run(launch: Launch, frames: u32) -> Session {
    let mut session = Session::start(launch, || ());
    session.send(Command::Run(Plan { frames: Some(frames), pace: Pace::Unlimited, pause_on: PauseOn::Nothing }));
    session.send(Command::Finish);
    while !session.has_ended() {
        assert!(session.wait(Duration::from_secs(120)), "it hangs");
    }
    session
}

fn report_in_every_format(mut session: Session) {
    let Status::Ended(end) = session.status.clone() else { unreachable!() };
    assert!(!matches!(end, End::Crashed(_)), "{end:?}");
    let run = Run { capture: std::mem::take(&mut session.capture), end };
    let report = Report::new(&run, &[], None, None);
    let (mut text, mut documents) = (Vec::new(), [const { Vec::new() }; 3]);
    report::text::write(&report, &mut text).unwrap();
    report::json::write(&report, &mut documents[0]).unwrap();
    report::sarif::write(&report, &Default::default(), &mut documents[1]).unwrap();
    report::trace::write(&run.capture, &mut documents[2]).unwrap();
    for json in documents.iter() {
        serde_json::from_slice::<serde_json::Value>(json).unwrap();
    }
}

const SJSON_WORDS: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    "=",
    ":",
    "\"",
    "\"\"\"",
    "[=[",
    "]=]",
    "/*",
    "//",
    "\\u",
    "\\ud800",
    "\\",
    "é",
    "\u{feff}",
    "\r",
    "\0",
    "-1",
    "1e999",
    "0",
    "null",
    "true",
    "[0 0 0 0]",
    "\"\"",
    "\"*\"",
    "a={",
    "99999999999999999999",
];

#[test]
fn damaged_sjson_parses_or_names_a_line() {
    let originals = ["hats/assets.sjson", "arena/levels/arena.level", "arena/units/bat.physics"]
        .map(|path| std::fs::read(sample(path)).unwrap());
    for (seed, mut random) in seeds(2000) {
        let original = &originals[random.usize(..3)];
        let bytes = damage(&original[..original.len().min(600)], SJSON_WORDS, &mut random);
        if let Err(error) = Document::parse("a.unit", decode(&bytes).into_owned()) {
            assert!(error.line <= error.file.line_count() + 1 && !error.cause.is_empty(), "seed {seed}");
        }
    }
}

#[test]
fn a_project_with_a_damaged_file_is_refused_or_runs() {
    let files = [
        "arena/levels/arena.level",
        "arena/units/bat.physics",
        "arena/units/bat.unit",
        "arena/packages/bats.package",
        "arena/settings.ini",
        "arena/tenure.toml",
        "arena/scripts/waves.lua",
        "hats/assets.sjson",
    ];
    let folder = tempfile::tempdir().unwrap();
    for entry in ["arena", "hats"].into_iter().flat_map(|name| walkdir::WalkDir::new(sample(name))).flatten() {
        let copy = folder.path().join(entry.path().strip_prefix(sample("")).unwrap());
        if entry.file_type().is_dir() {
            std::fs::create_dir(copy)
        } else {
            std::fs::copy(entry.path(), copy).map(drop)
        }
        .unwrap();
    }
    for (seed, mut random) in seeds(40) {
        let name = random.choice(files).unwrap();
        let (path, original) = (folder.path().join(name), std::fs::read(sample(name)).unwrap());
        std::fs::write(&path, damage(&original, SJSON_WORDS, &mut random)).unwrap();
        println!("seed {seed}: {name}");
        let root = folder.path().join(name.split('/').next().unwrap());
        if Project::open(&root, Opening::default(), &Progress::default()).is_ok() {
            report_in_every_format(run(Launch { path: root, ..Launch::default() }, 20));
        }
        std::fs::write(path, original).unwrap();
    }
}

#[test]
fn damaged_declarations_of_functions_are_read_or_name_a_line() {
    let lines: Vec<&str> = include_str!("../assets/api/engine.api").lines().collect();
    let words = [
        "(",
        ")",
        "->",
        ",",
        ":",
        "?",
        "=",
        "\"",
        "new ",
        " destroys ",
        " in ",
        "...",
        "|",
        "#",
        ".",
        "é",
        "\n",
        "0",
        "99",
    ];
    for (seed, mut random) in seeds(3000) {
        let text = decode(&damage(random.choice(&lines).unwrap().as_bytes(), &words, &mut random)).into_owned();
        if let Err(error) = Declarations::default().read("a.api", &text) {
            assert!(error.line <= error.file.line_count() + 1 && !error.cause.is_empty(), "seed {seed}");
        }
    }
}

#[test]
fn damaged_declarations_of_types_are_refused_or_usable() {
    let originals = [
        "int A, TArray<TMap<FName, FVector>> B",
        "const TOptional<FString>& A, TSoftObjectPtr<UObject> B",
        "TSet<int64> A; UObject* B",
    ];
    let words = [
        "<",
        ">",
        ",",
        "&",
        "*",
        "const ",
        "TArray<",
        "TMap<",
        "TOptional<",
        "TSet<",
        " ",
        "F1",
        "U1",
        "int",
        "é",
        "\0",
        ";",
    ];
    let texts = seeds(1000).map(|(_, mut random)| {
        let bytes = damage(random.choice(originals).unwrap().as_bytes(), &words, &mut random);
        format!("{},\n", quote(&String::from_utf8_lossy(&bytes)))
    });
    let texts: Vec<String> = texts.collect();
    let folder = tempfile::tempdir().unwrap();
    for some in texts.chunks(1000) {
        let script = format!(
            "local used = 0
            for n, text in ipairs({{ {} }}) do
              pcall(function() local value = UE.Struct('F' .. n, text)() used = used + 1 return tostring(value:Copy()), value.A end)
              pcall(function() return UE.NewObject(UE.Class('U' .. n, text)).B end)
              pcall(function() return UE.Function(text, print)() end)
              pcall(UE.TArray, text)
            end
            assert(used > 0 and used < 1000)",
            some.concat()
        );
        std::fs::write(folder.path().join("main.lua"), script).unwrap();
        assert_eq!(
            run(Launch { path: folder.path().to_owned(), ..Launch::default() }, 0).status,
            Status::Ended(End::Complete)
        );
    }
}

/// The entries of a few samples' captures, before compression.
pub fn recorded_entries(folder: &Path) -> Vec<Vec<u8>> {
    let record = |name| {
        let path = folder.join("original.tenure");
        run(Launch { path: sample(name), record: Some(path.clone()), ..Launch::default() }, 24)
            .finish_recording()
            .unwrap();
        let mut reader = format::Reader::new(std::fs::File::open(path).unwrap()).unwrap();
        std::iter::from_fn(|| reader.next().unwrap()).flat_map(|entry| format::encode(&entry)).collect()
    };
    ["stale_vector", "dead_unit", "parameters", "set_actor_mesh", "mod_kept_unit", "packages"].map(record).into()
}

/// Changes the values after some names, and gives a file whose checksums hold.
pub fn damaged_capture(entries: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut entries = entries.to_vec();
    for _ in 0..random.usize(1..4) {
        let is_a_number = |at: &usize| entries[*at] < 0x20 && entries[at - 1] >= b'_';
        let Some(at) = (random.usize(1..entries.len())..entries.len()).find(is_a_number) else { continue };
        let values: [&[u8]; 6] = [
            &[0],
            &[random.u8(..0x80)],
            &[0xce, 255, 255, 255, 255],
            &[0xcf; 9],
            &[0xdd, 255, 255, 255, 255],
            &[random.u8(..)],
        ];
        entries.splice(at..=at, values[random.usize(..6)].iter().copied());
    }
    [format::header(), format::block(&entries).unwrap()].concat()
}

#[test]
fn a_damaged_capture_is_refused_or_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (originals, path) = (recorded_entries(folder.path()), folder.path().join("damaged.tenure"));
    for (seed, mut random) in seeds(150) {
        println!("seed {seed}");
        std::fs::write(&path, damaged_capture(random.choice(&originals).unwrap(), &mut random)).unwrap();
        report_in_every_format(run(Launch { path: path.clone(), ..Launch::default() }, 0));
    }
}

#[test]
fn a_panic_on_the_worker_is_a_message_and_the_recording_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let script = "n = 0 function update() n = n + 1 print(n) if n == 3 then pcall(Test.panic) end end";
    std::fs::write(folder.path().join("main.lua"), script).unwrap();
    let saved = folder.path().join("run.tenure");
    run(Launch { path: folder.path().to_owned(), record: Some(saved.clone()), ..Launch::default() }, 9)
        .finish_recording()
        .unwrap();
    let replayed = run(Launch { path: saved, ..Launch::default() }, 0);
    assert_eq!(
        (&replayed.status, replayed.capture.output.len()),
        (&Status::Ended(End::Crashed("a bug of ours".to_owned())), 3)
    );
}
