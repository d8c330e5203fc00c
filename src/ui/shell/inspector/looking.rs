//! Keeps the variables that the window shows up to date.

use std::collections::BTreeMap;

use crate::runner::{Command, Evaluation, Look, Position, Purpose, Session, Status, Trail, Variable};

pub struct Looking {
    pub look: Look,
    /// The values of the watches that Lua had to run for. They stay until the next come, so that nothing flickers.
    pub watched: BTreeMap<String, Variable>,
    /// What was last asked, and of which version of the run.
    sent: Option<(Look, (u64, u64))>,
    /// The watches that have been run in that version, each with its call.
    evaluated: Vec<(String, usize)>,
    position: Option<Position>,
}

impl Default for Looking {
    fn default() -> Self {
        let opened = ["Locals", "Upvalues"].map(|scope| vec![scope.to_owned()]).into();
        Self {
            look: Look { opened, ..Look::default() },
            watched: BTreeMap::new(),
            sent: None,
            evaluated: Vec::new(),
            position: None,
        }
    }
}

impl Looking {
    /// For another run of the project.
    pub fn renewed(&self) -> Self {
        Self { look: self.look.clone(), ..Self::default() }
    }

    pub fn toggle(&mut self, trail: Trail) {
        if !self.look.opened.remove(&trail) {
            self.look.opened.insert(trail);
        }
    }

    pub fn poll(&mut self, session: &mut Session, version: (u64, u64)) {
        self.watched.extend(session.debugging.watched.drain(..).map(|variable| (variable.name.clone(), variable)));
        if matches!(session.status, Status::Starting | Status::Running) || session.is_playback() {
            return;
        }
        if self.position.replace(session.present()) != Some(session.present()) {
            self.look.call = 0;
        }
        if self.sent.as_ref().is_none_or(|(_, sent)| *sent != version) {
            self.evaluated.clear();
        }
        if self.sent.as_ref().is_none_or(|(look, sent)| *look != self.look || *sent != version) {
            self.sent = Some((self.look.clone(), version));
            // What it saw before is of another moment, and must not start a watch.
            session.debugging.is_sight_new = false;
            session.send(Command::Look(self.look.clone()));
        }
        let sight = &session.debugging.sight;
        if session.debugging.is_sight_new && sight.look == self.look && !session.has_ended() {
            let unknown = sight.look.watches.iter().zip(&sight.watches).filter(|(_, found)| found.is_none());
            let due = unknown.map(|(text, _)| (text.clone(), self.look.call)).filter(|it| !self.evaluated.contains(it));
            for (text, call) in due.collect::<Vec<_>>() {
                self.evaluated.retain(|(other, _)| *other != text);
                self.evaluated.push((text.clone(), call));
                session.send(Command::Evaluate(Evaluation { text, call, purpose: Purpose::Watch }));
            }
        }
    }
}
