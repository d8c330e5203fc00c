//! Finds the UE4SS mods in a folder. The rules are those of `UE4SSProgram.cpp` and `LuaMod.cpp`.

use std::path::{Path, PathBuf};

use crate::project::files::Files;
use crate::project::spelling::normalize;
use crate::syntax::{Token, tokenize};

const MAIN: &str = "scripts/main.lua";
/// As in `Binaries/Win64/ue4ss/Mods/Name/Scripts/main.lua`.
const DEEPEST: usize = 7;
/// No other host has these.
const TELLING_GLOBALS: &str = "RegisterHook RegisterKeyBind RegisterConsoleCommandHandler \
    RegisterConsoleCommandGlobalHandler RegisterCustomEvent RegisterLoadMapPostHook RegisterInitGameStatePostHook \
    RegisterBeginPlayPostHook NotifyOnNewObject FindFirstOf FindAllOf StaticFindObject StaticConstructObject \
    ExecuteInGameThread ExecuteWithDelay ExecuteAsync LoopAsync LoopInGameThreadWithDelay";

#[derive(Clone)]
pub struct Ue4ssMod {
    pub name: String,
    /// The path of its `main.lua`.
    pub main: String,
    /// With its slash. It is empty for a mod at the root.
    pub folder: String,
    pub is_enabled: bool,
}

impl Ue4ssMod {
    fn at(files: &Files, main: String) -> Self {
        let folder = match normalize(&main).ends_with(MAIN) {
            true => main[..main.len() - MAIN.len()].to_owned(),
            false => String::new(),
        };
        let name = files.root().join(&folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, main, folder, is_enabled: true }
    }

    /// The folder of mods that it is in, with its slash.
    fn collection(&self) -> &str {
        let folder = self.folder.trim_end_matches('/');
        &folder[..folder.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// Its place in `mods.txt` if that turns it on. An `enabled.txt` does so too, and puts it last.
    fn place(&self, files: &Files) -> Option<usize> {
        let Some(list) = files.find(&format!("{}mods.txt", self.collection())) else { return Some(usize::MAX) };
        let turns_it_on = |line: &str| {
            let (name, switch) = line.split_once(':').unwrap_or_default();
            !line.contains(';') && normalize(name.trim()) == normalize(&self.name) && switch.trim().starts_with('1')
        };
        let listed = files.read_text(&list).unwrap_or_default().split(['\r', '\n']).position(turns_it_on);
        listed.or(files.find(&format!("{}enabled.txt", self.folder)).map(|_| usize::MAX))
    }
}

/// Whether it calls one of UE4SS's globals that it does not define.
fn is_for_ue4ss(source: &str) -> bool {
    let tokens = tokenize(source).into_iter().filter(|(token, _)| !matches!(token, Token::Space | Token::Comment));
    let texts: Vec<&str> = [""].into_iter().chain(tokens.map(|(_, text)| text)).collect();
    let uses = |name| texts.windows(3).filter(move |around| around[1] == name && !matches!(around[0], "." | ":"));
    let is_called =
        |name| uses(name).count() > 0 && uses(name).all(|around| around[0] != "function" && around[2] != "=");
    TELLING_GLOBALS.split_whitespace().any(is_called)
        || texts.iter().any(|it| it.trim_matches(['"', '\'']) == "UEHelpers")
}

/// The mod's folder, if the path is its `Scripts` folder or the `main.lua` in that. Stingray's games have such too.
pub fn folder_around(path: &Path) -> Option<PathBuf> {
    let is_called = |path: &Path, name: &str| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let scripts = if is_called(path, "main.lua") { path.parent()? } else { path };
    let files = Files::new(Some(scripts).filter(|it| is_called(it, "scripts"))?.parent()?.to_owned());
    files.find(MAIN)?;
    let is_listed = files.find("enabled.txt").is_some() || files.root().with_file_name("mods.txt").is_file();
    let mut sources =
        std::fs::read_dir(scripts).ok()?.flatten().filter(|it| it.path().extension() == Some("lua".as_ref()));
    let tells =
        |file: std::fs::DirEntry| files.read_text(&file.path().to_string_lossy()).is_ok_and(|it| is_for_ue4ss(&it));
    (is_listed || sources.any(tells)).then(|| files.root().to_owned())
}

/// Many a mod's repository is just what goes into its `Scripts` folder.
pub fn lone(files: &Files, script: &str) -> Option<Vec<Ue4ssMod>> {
    is_for_ue4ss(&files.read_text(script).ok()?).then(|| vec![Ue4ssMod::at(files, script.to_owned())])
}

/// In the order in which they load. One that is opened by itself runs even if it is switched off.
pub fn find(files: &Files) -> Option<Vec<Ue4ssMod>> {
    if let Some(main) = files.find(MAIN) {
        return Some(vec![Ue4ssMod::at(files, main)]);
    }
    let walk = walkdir::WalkDir::new(files.root()).min_depth(1).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')).flatten();
    let paths = visible.filter_map(|it| Some(it.path().strip_prefix(files.root()).ok()?.to_str()?.replace('\\', "/")));
    let mains = paths.filter(|path| normalize(path).ends_with(&format!("/{MAIN}")));
    let mut mods: Vec<_> = mains.map(|main| Ue4ssMod::at(files, main)).collect();
    mods.sort_by_cached_key(|it| it.place(files));
    for it in &mut mods {
        it.is_enabled = it.place(files).is_some();
    }
    Some(mods).filter(|mods| !mods.is_empty())
}

/// The libraries that lie beside a mod which was opened by itself.
pub fn shared_beside(files: &Files) -> Option<Files> {
    let mods = files.root().parent()?;
    let is_a_collection = mods.join("mods.txt").is_file() || mods.file_name()?.eq_ignore_ascii_case("Mods");
    let shared = std::fs::read_dir(mods).ok()?.flatten().find(|it| it.file_name().eq_ignore_ascii_case("shared"))?;
    (is_a_collection && shared.file_type().ok()?.is_dir()).then(|| Files::new(shared.path()))
}
