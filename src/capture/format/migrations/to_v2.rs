//! From version 1 to version 2.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::capture::format::steps::Steps;
use crate::capture::format::{v1, v2};
use crate::syntax::{ANONYMOUS, Tree};

#[derive(Default)]
pub struct ToV2 {
    /// The text of each file so far.
    files: Vec<String>,
}

impl ToV2 {
    pub fn entry(&mut self, entry: v1::Entry) -> Option<v2::Entry> {
        Some(match entry {
            v1::Entry::Project(v1::Heading { name, has_script, assets }) => {
                v2::Entry::Project(v2::Heading { name, has_script, assets: assets.into_iter().map(asset).collect() })
            }
            v1::Entry::Batch(batch) => v2::Entry::Batch(Box::new(self.batch(*batch)?)),
            v1::Entry::Snapshot(v1::Snapshot { frame, temps, data, picture }) => {
                v2::Entry::Snapshot(v2::Snapshot { frame, temps, data: widened(&data)?, picture, places: None })
            }
            v1::Entry::Bookmarks(bookmarks) => v2::Entry::Bookmarks(bookmarks),
            v1::Entry::End(end) => v2::Entry::End(end),
        })
    }

    fn batch(&mut self, batch: v1::Batch) -> Option<v2::Batch> {
        let v1::Batch { frame, journal, handles, userdata, assets, traffic, record } = batch;
        let v1::AssetChanges { defined, groups, events, holds, collections } = assets;
        let assets = v2::AssetChanges {
            speed: None,
            defined: defined.into_iter().map(asset).collect(),
            groups,
            events,
            holds,
            collections,
        };
        let (journal, handles) = (self.journal(journal)?, handle_changes(handles)?);
        Some(v2::Batch { frame, journal, handles, userdata, assets, traffic, record })
    }

    fn journal(&mut self, old: v1::Journal) -> Option<v2::Journal> {
        self.files.extend(old.files.iter().map(|file| file.lines.join("\n")));
        let file = |v1::SourceFile { path, lines }| v2::SourceFile { path, lines, bytes: None };
        let call = |v1::StackEntry { site, function }| v2::StackEntry { site, function, defined_at: None };
        Some(v2::Journal {
            files: old.files.into_iter().map(file).collect(),
            lines: old.lines,
            stacks: old.stacks.into_iter().map(|stack| stack.into_iter().map(call).collect()).collect(),
            outlines: old.outlines.into_iter().map(|(file, outline)| (file, self.outline(file, outline))).collect(),
            unmeasured: Vec::new(),
            ran: old.ran,
            output: old.output,
            findings: widened(&old.findings)?,
            repeats: old.repeats,
            holders: Vec::new(),
            withdrawn: old.withdrawn,
            reloads: old.reloads.into_iter().map(reload).collect(),
            inventory: old.inventory.map(inventory),
            marks: old.marks,
            user_actions: old.deeds,
            mods: old.mods,
        })
    }

    /// Version 1 has only each function's line, so its name is read from the file.
    fn outline(&self, file: v1::FileId, old: v1::Outline) -> v2::Outline {
        let text = self.files.get(file as usize).map_or("", String::as_str);
        let mut parsed = Tree::parse(text.as_bytes().into()).functions().into_iter().peekable();
        let mut functions = Vec::new();
        for (line, block) in old.functions {
            while parsed.next_if(|function| function.line < line).is_some() {}
            let name = parsed.next_if(|function| function.line == line).map_or(ANONYMOUS.to_owned(), |it| it.name);
            functions.push(v2::FunctionEntry { line, name, block });
        }
        v2::Outline { lines: old.lines, functions, branches: Vec::new() }
    }
}

/// For types that differ only in the width of their handle ids, which MessagePack does not write.
fn widened<T: DeserializeOwned>(old: &impl Serialize) -> Option<T> {
    rmp_serde::from_slice(&rmp_serde::to_vec_named(old).ok()?).ok()
}

fn handle_changes(old: v1::HandleChanges) -> Option<v2::HandleChanges> {
    let [mut slots, mut generations, mut owners, mut ids] = <[Steps; 4]>::default();
    let birth = |(place, v1::Birth { kind, slot, generation, resource, world, owner, made })| {
        (
            v2::Origin { kind, resource, world: world.map(u64::from), made },
            (place, slots.step_to(slot), generations.step_to(generation), owner.map(|id| owners.step_to(id))),
        )
    };
    let (origins, births) = (0..).zip(old.made).map(birth).unzip();
    let (endings, deaths) =
        (0..).zip(old.ended).map(|(place, (id, ending))| (ending, (ids.step_to(id), place))).unzip();
    let (renamed, first_data, reach) = widened(&(old.renamed, old.first_data, old.reach))?;
    Some(v2::HandleChanges { origins, births, endings, deaths, renamed, first_data, reach })
}

fn reload(v1::Reload { frame, file, compiled, leftovers }: v1::Reload) -> v2::Reload {
    v2::Reload { frame, file, compiled, leftovers, locals: Vec::new() }
}

fn inventory(old: v1::Inventory) -> v2::Inventory {
    let v1::Inventory { scripts, flow_callbacks, scenario, stress_seed } = old;
    let script = |(path, functions)| v2::ScriptSummary { path, functions, branches: 0, code_lines: None };
    let scripts = scripts.into_iter().map(script).collect();
    v2::Inventory { scripts, counts_branches: false, excluded: Vec::new(), flow_callbacks, scenario, stress_seed }
}

/// Version 1 told whose an asset is by its name: Unreal's paths start with a slash.
fn asset(old: v1::AssetRecord) -> v2::AssetRecord {
    let v1::AssetRecord { name, kind, bytes, memory_bytes, size_source, presence, is_root, references } = old;
    let origin = if name.starts_with('/') { v2::AssetOrigin::Unreal } else { v2::AssetOrigin::Stingray };
    let references = references.into_iter().map(reference).collect();
    v2::AssetRecord { origin, name, kind, label: None, bytes, memory_bytes, size_source, presence, is_root, references }
}

fn reference(v1::Reference { target, is_hard, is_class, via }: v1::Reference) -> v2::Reference {
    let via = match via {
        v1::Via::File => v2::Via::File,
        v1::Via::Property { name, is_list } => v2::Via::Property { name, is_list },
        v1::Via::Line(line) => v2::Via::Line(line),
    };
    v2::Reference { target, is_hard, is_class, via }
}
