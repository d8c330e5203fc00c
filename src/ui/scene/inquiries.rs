//! What the panels want to know that takes a replay, and what has come of it.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crate::runner::{Aim, Anchor, Command, Inquiry, Position, Reply, Session, Visit, Wake};

/// A question must last this long to start a replay, so that moving the cursor does not start hundreds.
const SETTLING: Duration = Duration::from_millis(120);
const MOST_KEPT: usize = 12;

#[derive(Clone, Copy)]
pub enum Answered<'a> {
    /// With whether the replay parted from the recording.
    Yes(&'a Reply, bool),
    /// With its progress.
    Soon(f32),
    /// It waits to be started.
    OnRequest,
    Failed,
}

enum State {
    Settling(Instant),
    OnRequest,
    Replaying(Box<Visit>),
    /// The live heap can tell, and has been asked.
    Asked,
    Done(Reply, bool),
    Failed,
}

struct Entry {
    inquiry: Inquiry,
    /// That of the recording, if the answer can still change.
    revision: Option<u64>,
    state: State,
}

#[derive(Default)]
pub struct Inquiries {
    entries: Vec<Entry>,
    /// Those that panels have asked about since the last poll.
    wanted: RefCell<Vec<Inquiry>>,
    /// Changes with each answer.
    pub answers: u64,
}

fn goal(inquiry: Inquiry, recording: &Session) -> Position {
    match inquiry {
        Inquiry::Kept { finding, .. } => {
            Position::at(recording.capture.found_in(finding), Anchor::Occurrence(finding, 1))
        }
        Inquiry::Census(frame) | Inquiry::Callers(_, frame) if frame >= recording.capture.last_frame() => {
            recording.present()
        }
        Inquiry::Census(frame) | Inquiry::Callers(_, frame) => Position::end_of(frame),
    }
}

fn revision(inquiry: Inquiry, recording: &Session) -> Option<u64> {
    let is_open = matches!(inquiry, Inquiry::Census(frame) | Inquiry::Callers(_, frame) if frame >= recording.capture.last_frame());
    is_open.then_some(recording.capture.revision)
}

impl Inquiries {
    /// Whatever a panel stops asking about is given up.
    pub fn about(&self, inquiry: Inquiry) -> Answered<'_> {
        self.wanted.borrow_mut().push(inquiry);
        match self.entries.iter().find(|entry| entry.inquiry == inquiry).map(|entry| &entry.state) {
            None | Some(State::Settling(_) | State::Asked) => Answered::Soon(0.0),
            Some(State::Replaying(visit)) => Answered::Soon(visit.progress()),
            Some(State::OnRequest) => Answered::OnRequest,
            Some(State::Done(reply, has_parted)) => Answered::Yes(reply, *has_parted),
            Some(State::Failed) => Answered::Failed,
        }
    }

    pub fn request(&mut self, inquiry: Inquiry, is_wanted: bool, recording: &Session, wake: &Wake) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.inquiry == inquiry) {
            entry.state = if is_wanted { replay(inquiry, recording, wake) } else { State::OnRequest };
        }
    }

    /// Call once after the panels are drawn. Gives whether it must be called again soon.
    pub fn poll(&mut self, recording: &mut Session, wake: &Wake, budget: Duration) -> bool {
        let wanted = self.wanted.take();
        self.entries.retain(|entry| {
            let is_of_use = wanted.contains(&entry.inquiry) || matches!(entry.state, State::Done(..));
            is_of_use && entry.revision == revision(entry.inquiry, recording)
        });
        for inquiry in &wanted {
            if self.entries.iter().all(|entry| entry.inquiry != *inquiry) {
                let (revision, state) = (revision(*inquiry, recording), State::Settling(Instant::now()));
                self.entries.push(Entry { inquiry: *inquiry, revision, state });
            }
        }
        if self.entries.len() > MOST_KEPT
            && let Some(oldest) = self.entries.iter().position(|entry| !wanted.contains(&entry.inquiry))
        {
            self.entries.remove(oldest);
        }
        let mut is_busy = false;
        for entry in &mut self.entries {
            if let Some(next) = entry.advance(recording, wake, budget) {
                (entry.state, self.answers, is_busy) = (next, self.answers + 1, true);
            }
            is_busy |= matches!(entry.state, State::Settling(_) | State::Replaying(_));
        }
        recording.debugging.replies.clear();
        is_busy
    }
}

impl Entry {
    fn advance(&mut self, recording: &mut Session, wake: &Wake, budget: Duration) -> Option<State> {
        match &mut self.state {
            State::Settling(since) if since.elapsed() < SETTLING => None,
            State::Settling(_)
                if self.revision.is_some() && matches!(self.inquiry, Inquiry::Census(_)) && !recording.is_lost =>
            {
                recording.send(Command::Inquire(self.inquiry));
                Some(State::Asked)
            }
            // A trusted script may change files or run programs, and would do so again.
            State::Settling(_) if recording.launch.is_trusted => Some(State::OnRequest),
            State::Settling(_) => Some(replay(self.inquiry, recording, wake)),
            State::Asked => {
                let place = recording.debugging.replies.iter().rposition(|(inquiry, _)| *inquiry == self.inquiry)?;
                Some(State::Done(recording.debugging.replies.remove(place).1, false))
            }
            State::Replaying(visit) => (!visit.poll(recording, budget) && visit.has_arrived()).then(|| {
                let reply = visit.session.debugging.replies.pop().filter(|_| !visit.has_missed());
                reply.map_or(State::Failed, |(_, reply)| State::Done(reply, visit.parting.is_some()))
            }),
            State::OnRequest | State::Done(..) | State::Failed => None,
        }
    }
}

fn replay(inquiry: Inquiry, recording: &Session, wake: &Wake) -> State {
    State::Replaying(Box::new(Visit::start(recording, goal(inquiry, recording), Aim::At, Some(inquiry), wake.clone())))
}
