//! `tenure init`: sets a project up for an editor and for CI. It replaces no file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::output::{Format, print, refuse, refuse_to_open};
use super::{annotations, watch};
use crate::project::{Opening, Progress, Project, UnrealHost};
use crate::text::{home, words};

const LIBRARY: &str = ".tenure/luals";
const WORKFLOW: &str = ".github/workflows/tenure.yml";

#[derive(Args)]
pub struct Options {
    /// The project's folder
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(options: Options) -> Result<ExitCode, ExitCode> {
    let project = Project::open(&options.path, Opening::default(), &Progress::default());
    let project = project.map_err(|error| refuse_to_open(&error))?;
    let root = project.files.root();
    // A lone script or `.mod` file has to be named, since its folder may be no project.
    let named =
        options.path.file_name().filter(|name| root.join(name).is_file() && project.name == name.to_string_lossy());
    let target = named.map_or(".".to_owned(), |name| format!("./{}", name.to_string_lossy()));
    let repository = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);

    let library = annotations::library(Some(&project), &project.declarations).into_iter();
    let mut files = vec![("tenure.toml".to_owned(), settings(&project))];
    files.extend(library.map(|(name, text)| (format!("{LIBRARY}/{name}"), text)));
    files.push((".luarc.json".to_owned(), pretty(&language_server_settings(&project))));
    files.push((".vscode/tasks.json".to_owned(), pretty(&tasks(&target))));
    files.push((WORKFLOW.to_owned(), workflow(root.strip_prefix(repository).unwrap_or(root), &target)));

    let mut lines = vec![format!("{} is {}.", root.display(), kind_of(&project))];
    for (name, text) in &files {
        let is_new = project.files.find(name).is_none() && !is_superseded(&project, name);
        let is_new = is_new
            && create(&root.join(name), text).map_err(|error| refuse(&format!("{name} cannot be written: {error}")))?;
        let is_as_ours = || project.files.read_text(name).is_ok_and(|own| own == *text);
        lines.push(format!("{:>7} {name}", if is_new { "wrote" } else { "kept" }));
        lines.extend(
            advice(name, &target).filter(|_| !is_new && !is_as_ours()).map(|advice| format!("        {advice}")),
        );
    }
    if repository != root {
        lines.push(format!(
            "GitHub runs the workflow only from {}: move it there.",
            repository.join(".github/workflows").display()
        ));
    }
    if home::REPOSITORY.is_none() {
        lines.push(
            "For the workflow, set your repository's variable TENURE_REPOSITORY to where you got Tenure.".to_owned(),
        );
    }
    lines.push(format!("Next, in that folder: tenure check {target} --watch"));
    print(Format::Text, |out| writeln!(out, "{}", words::printable(&lines.join("\n")))).map(|()| ExitCode::SUCCESS)
}

/// LuaLS reads only one of the two.
fn is_superseded(project: &Project, name: &str) -> bool {
    name == ".luarc.json" && project.files.find(".luarc.jsonc").is_some()
}

/// Gives false if something is there already.
fn create(path: &Path, text: &str) -> io::Result<bool> {
    std::fs::create_dir_all(path.with_file_name(""))?;
    match std::fs::File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}

/// What is left to do where the user has a file of their own.
fn advice(name: &str, target: &str) -> Option<String> {
    match name {
        ".luarc.json" => Some(format!("Add \"{LIBRARY}\" to its \"workspace.library\", unless it is there.")),
        ".vscode/tasks.json" => Some(format!("Add these to its \"tasks\": {}", tasks(target)["tasks"])),
        _ => name.starts_with(LIBRARY).then(|| format!("To renew it: tenure api {target} --luals-into {LIBRARY}")),
    }
}

fn kind_of(project: &Project) -> String {
    match (&project.mods, &project.host) {
        (Some(mods), _) => words::plural(mods.list.len() as u64, &format!("{} mod", mods.game.name())),
        (_, Some(UnrealHost::Ue4ss(mods))) => words::plural(mods.len() as u64, "UE4SS mod"),
        (_, Some(UnrealHost::UnLua { .. })) => "an UnLua project".to_owned(),
        _ if project.game.is_some() => "a Stingray project".to_owned(),
        _ if project.boot_script.is_some() => "a project of Lua scripts".to_owned(),
        _ => "Unreal content, with no script that Tenure can run".to_owned(),
    }
}

fn settings(project: &Project) -> String {
    let more = match &project.mods {
        Some(_) => include_str!("../../assets/init/mods.toml"),
        None if project.follows_unlua() || project.catalog.has_unreal_assets() => {
            include_str!("../../assets/init/unreal.toml")
        }
        None => "",
    };
    [include_str!("../../assets/init/tenure.toml"), more].concat().replace("\r\n", "\n")
}

fn pretty(document: &Value) -> String {
    format!("{document:#}\n")
}

fn language_server_settings(project: &Project) -> Value {
    json!({
        // Without it, a handle kept in a local that starts as nil cannot be passed to the engine.
        "type.weakNilCheck": true,
        "runtime.version": if project.is_on_lua54() { "Lua 5.4" } else { "LuaJIT" },
        "workspace.library": [LIBRARY],
        "workspace.checkThirdParty": false,
        // The engine calls these.
        "diagnostics.globals": ["init", "update", "render", "shutdown"],
    })
}

fn tasks(target: &str) -> Value {
    let matcher = json!({
        "owner": "tenure",
        "source": "Tenure",
        "fileLocation": ["autoDetect", "${workspaceFolder}"],
        "pattern": {
            "regexp": r"^(.+?):(\d+):(\d+): (error|warning|note): (.*?)(?: \[([a-z-]+)\])?$",
            "file": 1, "line": 2, "column": 3, "severity": 4, "message": 5, "code": 6,
        },
    });
    let task = |label, more: &[&str]| {
        let arguments = [&["check", target, "--format", "short"], more].concat();
        json!({ "label": label, "type": "process", "command": "tenure", "args": arguments, "group": "test", "problemMatcher": matcher })
    };
    // VS Code forgets a background task's problems as each round begins.
    let mut watching = task("Tenure: watch", &["--watch", "--reprint"]);
    let [begins, ends] =
        [watch::BEGINS, watch::ENDS].map(|line| format!("^{}$", line.replace('.', r"\.").replace('+', r"\+")));
    watching["isBackground"] = true.into();
    watching["problemMatcher"]["background"] =
        json!({ "activeOnStart": true, "beginsPattern": begins, "endsPattern": ends });
    json!({ "version": "2.0.0", "tasks": [task("Tenure: check", &[]), watching] })
}

/// `folder` leads from the repository's root to the project's.
fn workflow(folder: &Path, target: &str) -> String {
    let path =
        Path::new(".").join(folder).join(target).components().collect::<PathBuf>().to_string_lossy().replace('\\', "/");
    // JSON's strings are YAML's too, and GitHub would evaluate what follows these signs.
    let quoted = |text: &str| Value::from(text.replace("${{", "${{ '${{' }}")).to_string();
    include_str!("../../assets/init/workflow.yml")
        .replace("\r\n", "\n")
        .replace("@REPOSITORY@", &home::REPOSITORY.map_or("${{ vars.TENURE_REPOSITORY }}".to_owned(), quoted))
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@FOLDER@", &quoted(&path))
}
