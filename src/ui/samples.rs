//! The samples built into the program. Each describes itself in its boot script's first comment.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::capture::SourceFile;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_scripts");

/// The boot scripts of each group, in the order the start page shows them.
const GROUPS: [(&str, &[&str]); 4] = [
    (
        "Stingray",
        &[
            "stale_vector/main.lua",
            "rewound_loop/main.lua",
            "dead_unit/main.lua",
            "arena/scripts/boot.lua",
            "template/script/lua/project.lua",
            "calling_mistakes/main.lua",
            "packages/scripts/boot.lua",
            "lucky_load/main.lua",
            "full_buffer/main.lua",
            "leak/main.lua",
            "box_churn/main.lua",
            "runaway/main.lua",
        ],
    ),
    (
        "Vermintide 2 and Darktide mods",
        &[
            "mod_kept_position/PingDistance.mod",
            "mod_kept_unit/LastHit.mod",
            "mod_hidden_hound/HoundAlarm.mod",
            "mod_early_spawn/Banner.mod",
            "mod_leaked_package/TeamIcons.mod",
        ],
    ),
    ("UE4SS mods and UnLua modules", &["ue4ss_waypoint/Scripts/main.lua", "unlua_turret/Content/Script/BP_Turret.lua"]),
    (
        "Unreal",
        &[
            "parameters/main.lua",
            "lost_edit/main.lua",
            "hats/main.lua",
            "hitch/main.lua",
            "set_actor_mesh/main.lua",
            "cached_pin/main.lua",
        ],
    ),
];

fn boot_scripts() -> impl Iterator<Item = (&'static str, &'static str)> {
    GROUPS.into_iter().flat_map(|(group, scripts)| scripts.iter().map(move |script| (group, *script)))
}

pub struct Sample {
    pub group: &'static str,
    pub title: String,
    pub summary: String,
    pub look_for: String,
}

fn describe((group, path): (&'static str, &str)) -> Sample {
    let script = FILES.get_file(path).and_then(File::contents_utf8).unwrap_or_default();
    let mut comment = script.lines().map_while(|line| line.strip_prefix("--")).map(str::trim);
    let mut next = || comment.next().unwrap_or_default().to_owned();
    Sample { group, title: next(), summary: next(), look_for: comment.collect::<Vec<_>>().join(" ").trim().to_owned() }
}

pub fn all() -> impl Iterator<Item = Sample> {
    boot_scripts().map(describe)
}

/// The sample that this file boots, wherever it was opened from and even if it was edited.
pub fn recognise(file: &SourceFile) -> Option<Sample> {
    let says = |line: u32, text: &str| file.line(line).and_then(|line| line.strip_prefix("-- ")) == Some(text);
    all().find(|sample| says(1, &sample.title) && says(2, &sample.summary))
}

/// Writes a sample out as an ordinary project, so that it can be edited. Edits are left alone:
/// another version of the sample goes to another folder.
pub fn unpack(index: usize, data_folder: &Path) -> io::Result<PathBuf> {
    let name = boot_scripts().nth(index).and_then(|(_, path)| path.split('/').next()).unwrap_or_default();
    let mut files = Vec::new();
    if let Some(folder) = FILES.get_dir(name) {
        gather(folder, &mut files);
    }
    let version = rustc_hash::FxBuildHasher.hash_one(files.iter().map(|file| file.contents()).collect::<Vec<_>>());
    let root = data_folder.join("samples").join(format!("{:08x}", version as u32));
    for file in files {
        let path = root.join(file.path());
        if !path.exists() {
            std::fs::create_dir_all(path.parent().unwrap_or(&root))?;
            std::fs::write(path, file.contents())?;
        }
    }
    Ok(root.join(name))
}

fn gather<'a>(folder: &'a Dir<'a>, files: &mut Vec<&'a File<'a>>) {
    files.extend(folder.files());
    for inner in folder.dirs() {
        gather(inner, files);
    }
}
