//! Turns the running call into a site or a stack, once for each place in the bytecode.

use rustc_hash::FxHashMap;

use super::vm::{Callee, Footprint, Level, Reader};
use crate::capture::{FileId, Line, Moment, Site, StackEntry, StackId};
use crate::engine::core::Recorder;
use crate::syntax::{ANONYMOUS, Script, defined_at};

const STACK_LEVELS: usize = 16;
const RECENT: usize = 1024;
const RECENT_STACKS: usize = 256;

pub struct Sites {
    /// Direct-mapped, in front of `by_position`.
    recent: Box<[(u64, Site); RECENT]>,
    by_position: FxHashMap<u64, Site>,
    /// The line of each position further out on a stack. Our own Lua has none.
    outer: FxHashMap<u64, Option<Site>>,
    stacks: FxHashMap<Vec<u64>, StackId>,
    /// Direct-mapped by the innermost position, in front of `stacks`.
    recent_stacks: Box<[(Footprint, Option<StackId>); RECENT_STACKS]>,
    key: Vec<u64>,
    /// The first line of the running callback, for when a tail call has left no Lua frame.
    pub callback: Site,
    /// Whether our own Lua is acting for that line, so that no tail call is to blame.
    pub is_on_behalf: bool,
}

/// No call has this position.
const VACANT: (u64, Site) = (u64::MAX, Site::ENGINE);

impl Default for Sites {
    fn default() -> Self {
        let (by_position, outer, stacks, key) = Default::default();
        Self {
            recent: Box::new([VACANT; RECENT]),
            by_position,
            outer,
            stacks,
            recent_stacks: Box::new(std::array::from_fn(|_| Default::default())),
            key,
            callback: Site::ENGINE,
            is_on_behalf: false,
        }
    }
}

impl Sites {
    /// Must follow each compilation: new code may lie where collected code was.
    pub fn forget_positions(&mut self) {
        self.recent.fill(VACANT);
        self.by_position.clear();
        self.outer.clear();
        self.stacks.clear();
        self.recent_stacks.fill_with(Default::default);
    }

    /// The line that called the running binding.
    #[inline(always)]
    pub fn site(&mut self, lua: Reader, recorder: &mut Recorder) -> Site {
        let position = lua.caller_position();
        match self.recent[recent_index(position)] {
            (known, site) if known == position => site,
            _ => self.find_site(position, lua, recorder),
        }
    }

    #[cold]
    fn find_site(&mut self, position: u64, lua: Reader, recorder: &mut Recorder) -> Site {
        let known = self.by_position.get(&position).copied();
        let direct = known.or_else(|| {
            let site = self.site_at(1, position, lua, recorder)?;
            Some(if is_tail_call(lua) { site.through_tail_call() } else { site })
        });
        let Some(site) = direct else {
            // Under pcall, or called by our own Lua or by a chunk made from a string.
            let is_exact = self.is_on_behalf || self.callback == Site::ENGINE;
            return self.nearest_caller(lua, recorder).unwrap_or(if is_exact {
                self.callback
            } else {
                self.callback.through_tail_call()
            });
        };
        self.by_position.insert(position, site);
        self.recent[recent_index(position)] = (position, site);
        site
    }

    fn site_at(&mut self, level: usize, position: u64, lua: Reader, recorder: &mut Recorder) -> Option<Site> {
        let find = || site_of(&lua.level(level as i32).filter(|_| position != 0)?, recorder);
        *self.outer.entry(position).or_insert_with(find)
    }

    /// A mod's stand-ins ask this at each use, from deep within our own Lua.
    fn nearest_caller(&mut self, lua: Reader, recorder: &mut Recorder) -> Option<Site> {
        let is_whole = lua.stack_key(STACK_LEVELS, &mut self.key) && self.key.len() < STACK_LEVELS;
        let found = (0..self.key.len()).find_map(|place| self.site_at(place + 1, self.key[place], lua, recorder));
        if found.is_some() || is_whole { found } else { nearest_site(lua, recorder) }
    }

    /// The running binding's call, with its stack.
    #[inline(always)]
    pub fn moment(&mut self, lua: Reader, recorder: &mut Recorder) -> Moment {
        let site = self.site(lua, recorder);
        let place = recent_index(lua.caller_position()) % RECENT_STACKS;
        let stack = match &self.recent_stacks[place] {
            (footprint, stack) if lua.has_footprint(STACK_LEVELS, footprint) => *stack,
            _ => Some(self.find_stack(place, lua, recorder)),
        };
        Moment { stack, ..Moment::new(recorder.frame, site) }
    }

    #[cold]
    fn find_stack(&mut self, place: usize, lua: Reader, recorder: &mut Recorder) -> StackId {
        if !lua.stack_key(STACK_LEVELS, &mut self.key) {
            return stack_of(lua, recorder);
        }
        let known = self.stacks.get(&self.key).copied();
        let stack = known.unwrap_or_else(|| *self.stacks.entry(self.key.clone()).or_insert(stack_of(lua, recorder)));
        lua.leave_footprint(STACK_LEVELS, &mut self.recent_stacks[place].0);
        self.recent_stacks[place].1 = Some(stack);
        stack
    }

    /// Where a thread stands, seen from a hook or an error handler.
    pub fn innermost(&self, lua: Reader, recorder: &mut Recorder) -> Moment {
        let site = nearest_site(lua, recorder).unwrap_or(self.callback);
        Moment { stack: Some(stack_of(lua, recorder)), ..Moment::new(recorder.frame, site) }
    }
}

#[inline]
fn recent_index(position: u64) -> usize {
    (position >> 2) as usize % RECENT
}

fn levels(lua: Reader<'_>, most: usize) -> impl Iterator<Item = Level<'_>> {
    (0..=most as i32).map_while(move |level| lua.level(level))
}

pub fn file_of(level: &Level, recorder: &Recorder) -> Option<FileId> {
    recorder.file_named(level.source.strip_prefix('@')?)
}

pub fn name_of<'a>(level: &Level, recorder: &'a Recorder) -> &'a str {
    if level.is_main_chunk() {
        return "main chunk";
    }
    let functions = file_of(level, recorder).and_then(|file| recorder.script(file)).map_or(&[][..], Script::functions);
    defined_at(functions, level.defined_at, level.ends_at).map_or(ANONYMOUS, |function| &function.name)
}

pub fn site_of(level: &Level, recorder: &mut Recorder) -> Option<Site> {
    let file = file_of(level, recorder)?;
    Some(recorder.site(Line { file, number: level.line.max(level.defined_at).max(1) }))
}

pub fn definition_site(lua: Reader, position: i32, recorder: &mut Recorder) -> Option<Site> {
    site_of(&lua.definition(position)?, recorder)
}

fn nearest_site(lua: Reader, recorder: &mut Recorder) -> Option<Site> {
    levels(lua, 200).find_map(|level| site_of(&level, recorder))
}

fn stack_of(lua: Reader, recorder: &mut Recorder) -> StackId {
    let mut entries = Vec::new();
    for level in levels(lua, STACK_LEVELS) {
        let Some(site) = site_of(&level, recorder) else { continue };
        let defined_at = (!level.is_main_chunk()).then_some(level.defined_at);
        entries.push(StackEntry { site, function: name_of(&level, recorder).to_owned(), defined_at });
    }
    recorder.stack(entries)
}

/// `return Vector3(...)` leaves no frame, so the line on the stack called something else.
fn is_tail_call(lua: Reader) -> bool {
    match lua.callee() {
        Callee::Variable { is_lua_function } => is_lua_function,
        Callee::Named(name) => {
            let own = lua.binding().1.to_lowercase();
            let name = name.to_lowercase();
            // A struct's constructor goes by whatever name the script gave it.
            own != "__call" && name != own && !name.ends_with(&format!("_{own}"))
        }
        Callee::Unknown => false,
    }
}
