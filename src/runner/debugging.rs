//! What a session has heard from its debugger.

use std::collections::BTreeMap;

use super::messages::{Arrival, Input, News};
use crate::script::Variable;
use crate::script::debugger::{Inquiry, Reply, Sight, Standing};

#[derive(Default)]
pub struct Debugging {
    /// Present while a script stands inside a frame.
    pub standing: Option<Standing>,
    /// All that a replay must do again.
    pub inputs: Vec<Input>,
    pub arrival: Option<Arrival>,
    pub has_caught_up: bool,
    /// For each stop, as of the last pause.
    pub hits: Vec<u32>,
    /// The values that lines of output show, by the lines' places.
    pub printed: BTreeMap<usize, Vec<Variable>>,
    pub sight: Sight,
    /// Set when one comes.
    pub is_sight_new: bool,
    /// These two are for whoever asked to take.
    pub watched: Vec<Variable>,
    pub replies: Vec<(Inquiry, Reply)>,
}

impl Debugging {
    pub(super) fn take_in(&mut self, news: News) {
        match news {
            News::Input(input) => self.inputs.push(input),
            News::Arrived(arrival) => self.arrival = Some(arrival),
            News::CaughtUp => self.has_caught_up = true,
            News::Hits(hits) => self.hits = hits,
            News::Printed(trees) => self.printed.extend(trees),
            News::Watched(variable) => self.watched.push(variable),
            News::Saw(sight) => (self.sight, self.is_sight_new) = (sight, true),
            News::Replied(inquiry, reply) => self.replies.push((inquiry, reply)),
        }
    }
}
