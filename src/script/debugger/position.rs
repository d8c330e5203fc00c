//! A place in a run, which a replay can find again.
//!
//! A run that nobody steps through counts no statements, since that takes a hook. So a place is something that happens
//! anyway, and the number of statements that began after it.

use crate::capture::{FindingId, Frame, HandleId, Line, Moment, Site, TempId};

/// Each thing that the user does after a frame is one more `part` of that frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    Start {
        part: u32,
    },
    /// The `nth` time in that part that the statement begins.
    Arrival {
        part: u32,
        statement: Line,
        nth: u64,
    },
    /// The finding has occurred this many times.
    Occurrence(FindingId, u64),
    TempMade(TempId),
    TempEnded(TempId),
    HandleMade(HandleId),
    HandleEnded(HandleId),
    /// This many bytes of the temp buffer are in use.
    Buffer(u32),
    /// As [`Moment::call`] counts them.
    Call(u32),
    /// The first call of the engine from this line.
    CallFrom(Site),
    /// The same, but the line's own calls and the tail calls of the functions that it calls are told apart.
    CallAt(Site),
    /// After all the parts.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub frame: Frame,
    pub anchor: Anchor,
    pub statements_after: u64,
}

impl Position {
    pub fn at(frame: Frame, anchor: Anchor) -> Self {
        Self { frame, anchor, statements_after: 0 }
    }

    pub fn end_of(frame: Frame) -> Self {
        Self::at(frame, Anchor::End)
    }

    /// Just before the frame's first statement.
    pub fn start_of(frame: Frame) -> Self {
        Self { frame, anchor: Anchor::Start { part: 0 }, statements_after: 1 }
    }

    /// As near as a moment tells by itself.
    pub fn of(moment: Moment) -> Self {
        match moment {
            Moment { frame, call: call @ 1.., .. } => Self::at(frame, Anchor::Call(call)),
            Moment { frame, site: Site::ENGINE, .. } => Self::start_of(frame),
            Moment { frame, site, .. } => Self::at(frame, Anchor::CallFrom(site.line())),
        }
    }
}
