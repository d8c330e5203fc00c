//! What the user has asked a run to stop at.

use rustc_hash::{FxHashMap, FxHashSet};

use super::position::Anchor;
use crate::capture::{FileId, HandleId, Line, SLOT_BYTES};
use crate::engine::Engine;
use crate::engine::core::Recorder;
use crate::syntax::BasicBlock;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakpoint {
    pub path: String,
    pub line: u32,
    /// Lua. If there is any, a hit counts only when it is true.
    pub condition: String,
    /// How many hits it lets pass before it stops at each.
    pub skips: u32,
}

impl Breakpoint {
    pub fn at(path: &str, line: u32) -> Self {
        Self { path: path.to_owned(), line, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// Each occurrence of a finding of this rule.
    Rule(&'static str),
    Line(Breakpoint),
    Death(HandleId),
    /// The temp buffer rising to this many bytes, after a frame in which it did not.
    Buffer(u32),
}

impl Stop {
    /// The breakpoint, if it is one and on that line.
    pub fn on_line(&self, path: &str, line: u32) -> Option<&Breakpoint> {
        match self {
            Self::Line(breakpoint) if breakpoint.path == path && breakpoint.line == line => Some(breakpoint),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Stops {
    /// Each with how often it has been hit. A level of the buffer counts as hit until a frame stays under it.
    pub list: Vec<(Stop, u32)>,
    /// The latest version of each file that compiled.
    files: FxHashMap<String, FileId>,
    /// Each breakpoint's place in the list.
    statements: FxHashMap<Line, usize>,
    /// Those that lead to a breakpoint. Their probes set the hook, so that all other code runs at full speed.
    pub blocks: FxHashSet<(FileId, BasicBlock)>,
    /// Whether a breakpoint is in a file that has no probes.
    pub needs_every_line: bool,
    /// Whether there are blocks whose probes may be spent.
    needs_arming: bool,
}

impl Stops {
    pub fn replace(&mut self, stops: Vec<Stop>, engine: &mut Engine) {
        let peak = engine.stingray.temps.log().0.peak();
        let hits = |stop: &Stop| match stop {
            Stop::Buffer(bytes) => u32::from(peak >= *bytes),
            _ => self.list.iter().find(|(known, _)| known == stop).map_or(0, |(_, hits)| *hits),
        };
        self.list = stops.into_iter().map(|stop| (stop.clone(), hits(&stop))).collect();
        self.resolve(&engine.core.recorder);
    }

    pub fn note_compiled(&mut self, file: FileId, recorder: &Recorder) {
        self.files.insert(recorder.sources[file].path.clone(), file);
        self.resolve(recorder);
    }

    fn resolve(&mut self, recorder: &Recorder) {
        (self.statements, self.blocks, self.needs_every_line) = Default::default();
        for (place, (stop, _)) in self.list.iter().enumerate() {
            let Stop::Line(Breakpoint { path, line, .. }) = stop else { continue };
            let Some(&file) = self.files.get(path) else { continue };
            let (number, blocks) = locate(recorder, file, *line);
            self.statements.entry(Line { file, number }).or_insert(place);
            self.needs_every_line |= blocks.is_empty();
            self.blocks.extend(blocks.into_iter().map(|block| (file, block)));
        }
        self.needs_arming = !self.blocks.is_empty();
    }

    pub fn take_unarmed(&mut self) -> Vec<(FileId, BasicBlock)> {
        if std::mem::take(&mut self.needs_arming) { self.blocks.iter().copied().collect() } else { Vec::new() }
    }

    /// With its place in the list.
    pub fn breakpoint_at(&self, statement: Line) -> Option<(usize, &Breakpoint)> {
        let place = *self.statements.get(&statement)?;
        if let Stop::Line(breakpoint) = &self.list[place].0 { Some((place, breakpoint)) } else { None }
    }

    pub fn has_breakpoint_in(&self, file: FileId, first: u32, last: u32) -> bool {
        self.statements.keys().any(|line| line.file == file && (first..=last).contains(&line.number))
    }

    /// Counts a hit, and gives the breakpoint if it stops.
    pub fn hit(&mut self, place: usize) -> Option<Stop> {
        let (stop, hits) = &mut self.list[place];
        *hits = hits.saturating_add(1);
        matches!(stop, Stop::Line(breakpoint) if *hits > breakpoint.skips).then(|| stop.clone())
    }

    pub fn watches_the_engine(&self) -> bool {
        self.list.iter().any(|(stop, hits)| matches!(stop, Stop::Death(_) | Stop::Buffer(_)) && *hits == 0)
    }

    /// The death or the level that has come since it was last asked.
    pub fn take_reached(&mut self, engine: &Engine) -> Option<(Stop, Anchor)> {
        self.list.iter_mut().filter(|(_, hits)| *hits == 0).find_map(|(stop, hits)| {
            let anchor = match *stop {
                Stop::Death(id) => engine.core.handles.find(id)?.ended.map(|_| Anchor::HandleEnded(id)),
                Stop::Buffer(bytes) => {
                    (engine.stingray.temps.used_slots() * SLOT_BYTES >= bytes).then_some(Anchor::Buffer(bytes))
                }
                Stop::Rule(_) | Stop::Line(_) => None,
            }?;
            *hits = 1;
            Some((stop.clone(), anchor))
        })
    }

    /// Call before the buffer is reset.
    pub fn end_frame(&mut self, engine: &mut Engine) {
        for (stop, hits) in &mut self.list {
            if let Stop::Buffer(bytes) = stop {
                *hits = u32::from(engine.stingray.temps.log().0.peak() >= *bytes);
            }
        }
    }
}

/// The statement that a breakpoint on the line means, and the blocks in which it can begin.
fn locate(recorder: &Recorder, file: FileId, line: u32) -> (u32, Vec<BasicBlock>) {
    let (Some(script), Some(outline)) = (recorder.script(file), recorder.outline(file)) else {
        return (line, Vec::new());
    };
    // On a function's first line it means its calls, and not its definition.
    let header = outline.functions.iter().find(|function| function.line == line);
    let body = header.and_then(|function| outline.lines.iter().position(|block| *block == function.block));
    let ending = script.functions().iter().find(|function| function.last_line == line);
    // A line with no statement, such as an `else`, means the next.
    let mut later = body.map_or(line, |place| place as u32 + 1)..=outline.lines.len() as u32;
    let number =
        ending.map(|_| line).or_else(|| later.find_map(|line| script.stepping().statement_on(line))).unwrap_or(line);
    let starts = [Some(number), ending.map(|function| function.line)];
    let functions = outline.functions.iter().filter(|function| starts.contains(&Some(function.line)));
    let blocks = functions.map(|function| function.block).chain(outline.block_of(number).or(Some(0)));
    (number, blocks.collect())
}
