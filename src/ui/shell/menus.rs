//! The commands in their menus.

use Command::*;

use crate::capture::Toward::{Future, Past};
use crate::runner::StepKind::{Into, Out, Over};
use crate::ui::scene::commands::Command;
use crate::ui::views;

/// Each in groups.
pub fn menus() -> [(&'static str, Vec<Vec<Command>>); 5] {
    [
        ("File", vec![vec![OpenFolder, OpenFile, Save, SaveScenario], vec![Edit, ChooseEditor], vec![Close, Quit]]),
        (
            "Run",
            vec![
                vec![PlayPause, Continue, Step, StepTen, RunToFinding],
                vec![StepLine(Over), StepLine(Into), StepLine(Out), BackLine],
                vec![Collect, Finish, Stop, Restart, RestartToHere],
                vec![ToggleBreakpoint, TogglePauseOnErrors, PauseAt],
                vec![Act, ToggleInput, Stress, Trust],
            ],
        ),
        (
            "View",
            vec![
                views::ids().iter().copied().map(Show).collect(),
                vec![ToggleSingleView, ResetLayout],
                vec![ShowUnrun, Filter, ResetZoom, ToggleLight],
            ],
        ),
        (
            "Go",
            vec![
                vec![Back, BackTen, First, Live, CancelReturn],
                vec![NextFinding, PreviousFinding, PreviousSelection],
                vec![Change(Future), Change(Past)],
                vec![ToggleBookmark, Bookmark(Future), Bookmark(Past)],
            ],
        ),
        ("Help", vec![vec![Palette, Keys]]),
    ]
}

pub fn all() -> impl Iterator<Item = Command> {
    menus().into_iter().flat_map(|(_, groups)| groups).flatten()
}
