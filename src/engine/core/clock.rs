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
