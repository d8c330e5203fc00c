//! The samples built into the program. Each describes itself in its boot script's first comment.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::capture::SourceFile;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample_scripts");

/// In the order the start page shows them.
const BOOT_SCRIPTS: &[&str] = &[
    "stale_vector/main.lua",
    "dead_unit/main.lua",
    "arena/scripts/boot.lua",
    "template/script/lua/project.lua",
    "mod_kept_position/PingDistance.mod",
    "mod_kept_unit/LastHit.mod",
    "mod_early_spawn/Banner.mod",
    "mod_leaked_package/TeamIcons.mod",
    "calling_mistakes/main.lua",
    "packages/scripts/boot.lua",
    "lucky_load/main.lua",
    "full_buffer/main.lua",
    "leak/main.lua",
    "box_churn/main.lua",
    "runaway/main.lua",
    "parameters/main.lua",
    "lost_edit/main.lua",
    "hats/main.lua",
    "hitch/main.lua",
    "set_actor_mesh/main.lua",
    "cached_pin/main.lua",
];

pub struct Sample {
    pub title: String,
    pub summary: String,
    pub look_for: String,
}

fn describe(script: &str) -> Sample {
    let mut comment = script.lines().map_while(|line| line.strip_prefix("--")).map(str::trim);
    let mut next = || comment.next().unwrap_or_default().to_owned();
    Sample { title: next(), summary: next(), look_for: comment.collect::<Vec<_>>().join(" ").trim().to_owned() }
}

pub fn all() -> impl Iterator<Item = Sample> {
    BOOT_SCRIPTS.iter().map(|path| describe(FILES.get_file(path).and_then(File::contents_utf8).unwrap_or_default()))
}

/// The sample that this file boots, wherever it was opened from and even if it was edited.
pub fn recognise(file: &SourceFile) -> Option<Sample> {
    let says = |line: u32, text: &str| file.line(line).and_then(|line| line.strip_prefix("-- ")) == Some(text);
    all().find(|sample| says(1, &sample.title) && says(2, &sample.summary))
}

/// Writes a sample out as an ordinary project, so that it can be edited. Edits are left alone:
/// another version of the sample goes to another folder.
pub fn unpack(index: usize, data_folder: &Path) -> io::Result<PathBuf> {
    let name = BOOT_SCRIPTS[index].split('/').next().unwrap_or_default();
    let mut files = Vec::new();
    FILES.get_dir(name).into_iter().for_each(|folder| gather(folder, &mut files));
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
    folder.dirs().for_each(|inner| gather(inner, files));
}
