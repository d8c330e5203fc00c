//! Turns LuaJIT's line events into the beginnings of statements.
//!
//! LuaJIT tells of a line again when a call on it returns, and of each line of a long statement.

use rustc_hash::FxHashMap;

use crate::capture::{FileId, Line};
use crate::engine::core::Recorder;
use crate::script::sites::file_of;
use crate::script::vm::{Level, Reader};

/// A call of a Lua function.
#[derive(Clone, Copy)]
pub struct Call {
    pub depth: u32,
    function: u64,
    /// Our own Lua has none.
    pub file: Option<FileId>,
    /// The line of its `end`. A main chunk has none.
    last_line: Option<u32>,
    line: u32,
    pub statement: Option<u32>,
    /// The count at which that statement began.
    pub tick: Option<u64>,
    /// That of the one before it in this call, or else of the one that made the call.
    pub tick_before: Option<u64>,
}

impl Call {
    fn new(depth: u32, function: u64, level: &Level, recorder: &Recorder) -> Self {
        let (file, last_line) = (file_of(level, recorder), (!level.is_main_chunk()).then_some(level.ends_at));
        Self { depth, function, file, last_line, line: 0, statement: None, tick: None, tick_before: None }
    }

    fn statement_on(&self, line: u32, recorder: &Recorder) -> Option<u32> {
        let stepping = recorder.script(self.file?)?.stepping();
        if Some(line) == self.last_line { Some(line) } else { stepping.statement_on(line) }
    }
}

#[derive(Default)]
pub struct Tracker {
    /// How many statements have begun.
    pub ticks: u64,
    /// By thread, the outermost first.
    calls: FxHashMap<usize, Vec<Call>>,
    /// The thread and the depth of the last event.
    last: (usize, u32),
}

impl Tracker {
    /// Learns of the calls that began while it was not told. If a probe is what runs, its statement has yet to begin.
    pub fn catch_up(&mut self, thread: Reader, recorder: &Recorder, mut is_in_probe: bool) {
        let mut calls = Vec::new();
        for (level, call) in (0..).zip(thread.activations()).filter(|(_, call)| call.level.line > 0) {
            let mut known = Call::new(thread.depth_of(level).unwrap_or(0), call.function.id(), &call.level, recorder);
            if known.file.is_none() || !std::mem::take(&mut is_in_probe) {
                (known.line, known.statement) = (call.level.line, known.statement_on(call.level.line, recorder));
            }
            calls.push(known);
        }
        calls.reverse();
        self.calls.insert(thread.thread_id(), calls);
    }

    /// The call that the hook has fired in, as it stood until now.
    pub fn running(&mut self, lua: Reader, recorder: &Recorder) -> Option<&mut Call> {
        let (depth, function) = (lua.depth(), lua.running_function().id());
        let calls = self.calls.entry(lua.thread_id()).or_default();
        while calls.pop_if(|call| call.depth > depth || call.depth == depth && call.function != function).is_some() {}
        if calls.last().is_none_or(|call| call.depth < depth) {
            calls.push(Call::new(depth, function, &lua.level(0)?, recorder));
        }
        calls.last_mut()
    }

    /// Gives the statement that begins, if one does.
    pub fn on_line(&mut self, lua: Reader, line: u32, recorder: &Recorder) -> Option<Line> {
        let here = (lua.thread_id(), lua.depth());
        let (has_stayed, ticks) = (std::mem::replace(&mut self.last, here) == here, self.ticks);
        let call = *self.running(lua, recorder)?;
        let statement = call.statement_on(line, recorder);
        let has_looped = has_stayed && call.line == line;
        let begun = statement.filter(|_| statement != call.statement || has_looped);
        let tick_before = call.tick.or_else(|| self.scripts_call(lua, call.depth - 1)?.tick);
        let call = self.running(lua, recorder)?;
        (call.line, call.statement) = (line, statement);
        let begun = Line { file: call.file?, number: begun? };
        (call.tick, call.tick_before) = (Some(ticks + 1), tick_before.or((ticks > 0).then_some(ticks)));
        self.ticks += 1;
        Some(begun)
    }

    pub fn on_return(&mut self, lua: Reader) {
        let depth = lua.depth();
        self.last = (lua.thread_id(), depth);
        let calls = self.calls.entry(lua.thread_id()).or_default();
        while calls.pop_if(|call| call.depth >= depth).is_some() {}
    }

    /// No call of the main thread outlasts its callback, even if an error or a tail call ended it unseen.
    pub fn begin_callback(&mut self) {
        self.calls.clear();
    }

    /// The thread's innermost call of a script's function, no deeper than `depth`.
    pub fn scripts_call(&self, thread: Reader, depth: u32) -> Option<&Call> {
        self.calls.get(&thread.thread_id())?.iter().rfind(|call| call.file.is_some() && call.depth <= depth)
    }
}
