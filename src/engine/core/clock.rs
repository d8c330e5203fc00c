//! The clock that a callback runs against, as far as the model has to do with it.

use std::rc::Rc;

/// Does the work with the clock stopped.
pub type Stopper = Rc<dyn Fn(&mut dyn FnMut())>;

#[derive(Clone, Default)]
pub struct Clock(pub Option<Stopper>);

impl Clock {
    /// The first reading of a file is our work, and not the script's. Any other counts, so that no loop is endless.
    pub fn reading<T>(&self, is_first: bool, read: impl FnOnce() -> T) -> T {
        let Some(stop) = self.0.as_ref().filter(|_| is_first) else { return read() };
        let (mut read, mut result) = (Some(read), None);
        stop(&mut || result = read.take().map(|read| read()));
        result.unwrap_or_else(|| unreachable!("the stopper does the work once"))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::capture::Moment;
    use crate::engine::Engine;
    use crate::engine::core::SharedJournal;
    use crate::project::{Opening, Progress, Project};

    #[test]
    fn only_the_first_reading_of_a_file_stops_the_clock() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("main.lua", ""), ("whole.package", "unit = []"), ("broken.package", "unit = [")] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let project = Project::open(folder.path(), Opening::default(), &Progress::default()).unwrap();
        let (mut engine, stops) = (Engine::new(project, 0, SharedJournal::default()), Rc::new(Cell::new(0)));
        let counted = stops.clone();
        engine.core.clock = Clock(Some(Rc::new(move |work| {
            counted.set(counted.get() + 1);
            work();
        })));
        let (stingray, core) = engine.stingray_mut();
        let asked = ["whole", "whole", "broken", "broken", "absent"].map(|name| {
            let is_made = stingray.new_package(core, name.as_bytes(), Moment::default()).is_ok();
            (is_made, stops.take())
        });
        assert_eq!(asked, [(true, 1), (true, 0), (false, 1), (false, 0), (true, 0)]);
    }
}
