//! When and where: frames, source files, call sites and stacks.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub const FRAMES_PER_SECOND: f64 = 60.0;
pub const MS_PER_FRAME: f64 = 1000.0 / FRAMES_PER_SECOND;

/// Declares a position in one of the capture's tables.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(super) use index_type;

index_type! {
    /// Frame 0 boots the project; the last one shuts it down.
    Frame
}
index_type!(FileId);

/// A place in [`Sources::stacks`]. It is held as one more, so that a [`Moment`] fits in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StackId(NonZeroU32);

impl StackId {
    pub fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Frame {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / FRAMES_PER_SECOND
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A line that called the engine: one more than its place in [`Sources::lines`], then a bit that
/// says whether the call was really made by a function that the line called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Site(pub u32);

impl Site {
    /// What the engine does by itself has no line.
    pub const ENGINE: Self = Self(0);

    pub fn of_line(index: usize) -> Self {
        Self((index as u32 + 1) << 1)
    }

    pub fn through_tail_call(self) -> Self {
        if self == Self::ENGINE { self } else { Self(self.0 | 1) }
    }

    pub fn is_tail_call(self) -> bool {
        self.0 & 1 == 1
    }

    /// The same for every call on one line.
    pub fn line(self) -> Self {
        Self(self.0 & !1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub file: FileId,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackEntry {
    pub site: Site,
    pub function: String,
    /// The line on which Lua says that the function begins. It is missing for a main chunk, and in old captures.
    pub defined_at: Option<u32>,
}

/// When and where something happened. Stacks are kept for findings, handles and loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub frame: Frame,
    pub site: Site,
    pub stack: Option<StackId>,
    /// Which of the frame's calls with a stack it was, counted from 1, for a replay to stop at. It is never stored.
    #[serde(skip)]
    pub call: u32,
}

impl Moment {
    #[inline]
    pub fn new(frame: Frame, site: Site) -> Self {
        Self { frame, site, stack: None, call: 0 }
    }
}

/// The part of a frame that was running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Boot,
    Init,
    Callback,
    Update,
    Render,
    Collect,
    Shutdown,
    /// These two come between frames.
    Reload,
    Console,
    Scenario,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Boot => "boot",
            Self::Init => "init",
            Self::Callback => "callback",
            Self::Update => "update",
            Self::Render => "render",
            Self::Collect => "collect",
            Self::Shutdown => "shutdown",
            Self::Reload => "reload",
            Self::Console => "console",
            Self::Scenario => "scenario",
        }
    }
}

/// What the paths of a modded game's own scripts start with.
pub const GAME_FOLDER: &str = "<game>/";

/// A file as it was when the run read it. One that is read again after a change is another.
#[derive(Debug, PartialEq)]
pub struct SourceFile {
    /// Relative to the project's root, with forward slashes.
    pub path: String,
    pub(super) lines: Vec<String>,
    /// Present if its lines lack some, which were no text. A change to those is a change too.
    pub bytes: Option<Arc<[u8]>>,
}

impl SourceFile {
    pub fn new(path: String, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { path, lines: text.lines().map(str::to_owned).collect(), bytes: None }
    }

    pub fn decode(path: String, bytes: &[u8]) -> Self {
        let (text, _, has_lost_some) = encoding_rs::UTF_8.decode(bytes);
        Self { bytes: has_lost_some.then(|| bytes.into()), ..Self::new(path, &text) }
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.lines.get((number as usize).checked_sub(1)?).map(String::as_str)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    /// With a line feed after each line.
    pub fn text(&self) -> String {
        self.lines().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn line_count(&self) -> u32 {
        self.lines.len() as u32
    }
}

/// The tables that give meaning to sites and stack ids.
#[derive(Default)]
pub struct Sources {
    pub files: Vec<Arc<SourceFile>>,
    pub lines: Vec<Line>,
    pub stacks: Vec<Arc<[StackEntry]>>,
}

impl std::ops::Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.files[file.index()]
    }
}

impl Sources {
    pub fn line(&self, site: Site) -> Option<Line> {
        // A replay knows its recording's lines before it has read their files.
        self.lines
            .get((site.0 as usize >> 1).checked_sub(1)?)
            .copied()
            .filter(|line| line.file.index() < self.files.len())
    }

    pub fn locate(&self, site: Site) -> Option<(&SourceFile, u32)> {
        self.line(site).map(|line| (&self[line.file], line.number))
    }

    /// `scripts/player.lua:31`
    pub fn label(&self, site: Site) -> String {
        match self.locate(site) {
            Some((file, line)) => format!("{}:{line}", file.path),
            None => "the engine".to_owned(),
        }
    }

    /// `player.lua:31`
    pub fn short_label(&self, site: Site) -> String {
        self.line(site).map_or("the engine".to_owned(), |line| self.short_name(line))
    }

    /// As `short_label`. It is empty for a file that has not been read.
    pub fn short_name(&self, Line { file, number }: Line) -> String {
        let name = self.files.get(file.index()).and_then(|file| file.path.rsplit('/').next());
        name.map(|name| format!("{name}:{number}")).unwrap_or_default()
    }

    /// The code on the site's line, without its indentation.
    pub fn code(&self, site: Site) -> &str {
        let text = self.locate(site).and_then(|(file, line)| file.line(line));
        text.unwrap_or_default().trim()
    }

    /// The innermost call first.
    pub fn stack(&self, moment: Moment) -> &[StackEntry] {
        moment.stack.map_or(&[], |id| &self.stacks[id.index()])
    }
}
