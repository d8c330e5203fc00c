//! Works a list's rows out a slice at a time, so that no length, filter or order holds the window up.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};

/// What a list may take of each of the window's frames.
const SLICE: Duration = Duration::from_millis(1);
/// A list of no more rows than this is whole in its first frame.
const FEW: usize = 300;
const PART: usize = 256;

pub type SortKey = (String, u64);

/// Where rows come from, and which of them are shown in what order.
pub struct Query<'a, R> {
    /// Rows are asked for by ranges of the places up to this.
    pub places: usize,
    pub rows_at: &'a mut dyn FnMut(Range<usize>) -> Vec<R>,
    pub passes: Option<&'a dyn Fn(&R) -> bool>,
    pub sort_key: Option<&'a dyn Fn(&R) -> SortKey>,
    pub descends: bool,
}

struct Job<R> {
    next_place: usize,
    unread: std::vec::IntoIter<R>,
    rows: Vec<R>,
    keys: Vec<SortKey>,
    sorted: Option<Receiver<Vec<R>>>,
}

/// The earlier rows stay until the new ones are whole.
pub struct Listing<R> {
    pub rows: Vec<R>,
    /// Hashes of the question and of the data that the latest job began with.
    begun_for: Option<(u64, u64)>,
    job: Option<Job<R>>,
}

impl<R> Default for Listing<R> {
    fn default() -> Self {
        Self { rows: Vec::new(), begun_for: None, job: None }
    }
}

fn sorted<R>(keys: Vec<SortKey>, rows: Vec<R>, descends: bool) -> Vec<R> {
    let mut pairs: Vec<_> = keys.into_iter().zip(rows).collect();
    pairs.sort_by(|a, b| a.0.cmp(&b.0));
    if descends {
        pairs.reverse();
    }
    pairs.into_iter().map(|(_, row)| row).collect()
}

impl<R: Send + 'static> Job<R> {
    fn new() -> Self {
        Self { next_place: 0, unread: Default::default(), rows: Vec::new(), keys: Vec::new(), sorted: None }
    }

    /// Gives the rows once they are whole.
    fn work(&mut self, query: Query<R>) -> Option<Vec<R>> {
        if let Some(sorted) = &self.sorted {
            return sorted.try_recv().ok();
        }
        let (began, mut work) = (Instant::now(), 0);
        if self.next_place == 0 && query.sort_key.is_some() {
            // Growing would copy them all within one frame.
            self.keys.reserve(query.places.min(1 << 20));
        }
        while self.next_place < query.places || self.unread.len() > 0 {
            work += 1;
            if work > FEW && work % 16 == 1 && began.elapsed() > SLICE {
                return None;
            }
            let Some(row) = self.unread.next() else {
                let places = self.next_place..query.places.min(self.next_place + PART);
                (self.next_place, self.unread) = (places.end, (query.rows_at)(places).into_iter());
                if query.passes.is_none() && query.sort_key.is_none() {
                    let part = std::mem::take(&mut self.unread);
                    if self.rows.is_empty() {
                        self.rows = part.collect()
                    } else {
                        self.rows.extend(part)
                    }
                    // A part counts as its rows would.
                    work += PART - 1;
                }
                continue;
            };
            if query.passes.is_none_or(|passes| passes(&row)) {
                self.keys.extend(query.sort_key.map(|key_of| key_of(&row)));
                self.rows.push(row);
            }
        }
        let (keys, rows, descends) = (std::mem::take(&mut self.keys), std::mem::take(&mut self.rows), query.descends);
        if keys.len() <= FEW {
            return Some(if keys.is_empty() { rows } else { sorted(keys, rows, descends) });
        }
        let (sender, receiver) = bounded(1);
        // The job may have been dropped by then.
        rayon::spawn(move || drop(sender.send(sorted(keys, rows, descends))));
        self.sorted = Some(receiver);
        None
    }
}

impl<R: Send + 'static> Listing<R> {
    /// Call in each frame. A new `question` starts afresh. New `data` waits for the job under way, so that a
    /// playing run cannot keep it from ending. Gives whether the rows are new.
    pub fn refresh(&mut self, question: impl Hash, data: impl Hash, query: Query<R>) -> bool {
        let wanted = (rustc_hash::FxBuildHasher.hash_one(question), rustc_hash::FxBuildHasher.hash_one(data));
        let is_new_question = self.begun_for.is_none_or(|(question, _)| question != wanted.0);
        if is_new_question || self.job.is_none() && self.begun_for != Some(wanted) {
            self.begun_for = Some(wanted);
            // Freeing its keys takes as long as making them did.
            let given_up = self.job.replace(Job::new());
            if let Some(job) = given_up {
                rayon::spawn(move || drop(job));
            }
        }
        let Some(rows) = self.job.as_mut().and_then(|job| job.work(query)) else { return false };
        self.rows = rows;
        self.job = (self.begun_for != Some(wanted)).then(Job::new);
        self.begun_for = Some(wanted);
        true
    }

    /// Asks for another frame while there is work left, and gives whether there is.
    pub fn is_busy(&self, ui: &eframe::egui::Ui) -> bool {
        self.job.is_some().then(|| ui.ctx().request_repaint()).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_comes_out_whole_and_in_order_though_its_data_keeps_changing() {
        let mut listing = Listing::default();
        let refresh = |data: u64| {
            let (rows_at, sort_key) = (&mut Vec::from_iter, &|row: &usize| (String::new(), *row as u64));
            listing.refresh(
                (),
                data,
                Query {
                    places: 50_000,
                    rows_at,
                    passes: Some(&|row| row % 3 == 0),
                    sort_key: Some(sort_key),
                    descends: true,
                },
            )
        };
        assert!((0..).map(refresh).position(|is_new| is_new).unwrap() > 0);
        assert_eq!(listing.rows, Vec::from_iter((0..50_000).filter(|row| row % 3 == 0).rev()));
    }
}
