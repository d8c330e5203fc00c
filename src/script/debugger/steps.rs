//! Where a step ends.

use super::tracker::Tracker;
use crate::script::vm::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Over,
    Into,
    Out,
}

#[derive(Clone, Copy)]
pub enum Step {
    /// At the next statement.
    Anywhere,
    /// At the thread's next statement that is no deeper than this. So a step over a yield waits for the resume.
    Within { thread: usize, depth: u32, is_main: bool },
}

impl Step {
    pub fn within(thread: Reader, depth: u32) -> Self {
        Self::Within { thread: thread.thread_id(), depth, is_main: thread.is_main_thread() }
    }

    /// Call at each line. Once the call that it waits for has returned, it waits for the caller.
    pub fn follow(&mut self, lua: Reader, tracker: &Tracker) {
        if self.is_on(lua) && matches!(*self, Self::Within { depth, .. } if lua.depth() <= depth) {
            let has_caller = tracker.scripts_call(lua, lua.depth()).is_some();
            *self = if has_caller { Self::within(lua, lua.depth()) } else { Self::Anywhere };
        }
    }

    pub fn ends_here(self, lua: Reader) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Within { depth, .. } => self.is_on(lua) && lua.depth() <= depth,
        }
    }

    pub fn is_on(self, lua: Reader) -> bool {
        matches!(self, Self::Within { thread, .. } if thread == lua.thread_id())
    }

    pub fn begin_callback(&mut self) {
        if matches!(self, Self::Within { is_main: true, .. }) {
            *self = Self::Anywhere;
        }
    }
}
