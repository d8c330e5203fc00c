//! A search that runs beside the window.

use crossbeam_channel::{Receiver, Sender, bounded};

use super::search::search;
use super::trial::Trials;
use crate::capture::{End, Tape};
use crate::report::{Report, Search, Survey};
use crate::runner::Launch;

/// It stops soon after it is dropped.
pub struct Background {
    surveys: Receiver<Survey>,
    pub latest: Survey,
}

fn run(launch: &Launch, surveys: &Sender<Survey>, wake: impl Fn()) {
    let tour = Trials { launch: launch.clone(), most_frames: Tape::TOUR_FRAMES }.run_all([&launch.tape]).remove(0);
    let survey = |search: &Search| Survey::of(&Report::new(&tour, &[], Some(search), None));
    let send = |survey: Survey| surveys.send(survey).inspect(|()| wake()).is_ok();
    let runs = (tour.end != End::Complete).then_some(1);
    let search = search(launch, Tape::MOST_FRAMES, &tour, runs, |progress| {
        let mut so_far = survey(progress.search);
        (so_far.planned, so_far.mistakes) = (Some(progress.planned), progress.mistakes);
        send(so_far)
    });
    send(survey(&search));
}

impl Background {
    /// `wake` is called when there is news.
    pub fn start(launch: &Launch, wake: impl Fn() + Send + 'static) -> std::io::Result<Self> {
        let (sender, surveys) = bounded(2);
        let launch = Launch {
            tape: Tape::default(),
            for_window: false,
            record: None,
            totals: Default::default(),
            ..launch.clone()
        };
        std::thread::Builder::new().name("search".to_owned()).spawn(move || run(&launch, &sender, wake))?;
        let mut latest = Survey::default();
        latest.planned = Some(0);
        Ok(Self { surveys, latest })
    }

    pub fn poll(&mut self) {
        if let Some(survey) = self.surveys.try_iter().last() {
            self.latest = survey;
        }
    }
}
