//! Watches the clock while a script runs, so that scripts pay nothing until they are overdue.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::trigger::Trigger;
use crate::capture::{Moment, Phase};

/// Hooks do not fire in a finaliser or inside one long C call. After this, the worker is given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// Arming can race with the VM's own use of the hook, so it is repeated.
const REARM_EVERY: Duration = Duration::from_millis(20);
const LONGEST_NAP: Duration = Duration::from_secs(1);

/// Why the script must be interrupted. A later one overrules an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    None,
    /// Over the limit, though a collection may cure it.
    Memory,
    MemoryRefused,
    Time,
    /// The run is over, and there is nothing more to report.
    Halt,
}

/// The callback that is running.
#[derive(Clone, Copy)]
pub struct Running {
    pub at: Moment,
    pub phase: Phase,
    deadline: Instant,
}

#[derive(Default)]
struct State {
    trigger: Option<Trigger>,
    running: Option<Running>,
    /// Whether the watchdog waits with no timeout, and so must be woken for the next callback.
    parked: bool,
    closed: bool,
}

/// What the worker, its watchdog and their owner share.
#[derive(Default)]
pub struct Watch {
    state: Mutex<State>,
    changed: Condvar,
    alarm: AtomicU8,
}

impl Watch {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn alarm(&self) -> Alarm {
        let alarms = [Alarm::None, Alarm::Memory, Alarm::MemoryRefused, Alarm::Time, Alarm::Halt];
        alarms[usize::from(self.alarm.load(Ordering::SeqCst))]
    }

    pub(super) fn sound(&self, alarm: Alarm) {
        self.alarm.fetch_max(alarm as u8, Ordering::SeqCst);
    }

    pub fn clear_memory_alarm(&self) {
        let _ = self.alarm.compare_exchange(Alarm::Memory as u8, Alarm::None as u8, Ordering::SeqCst, Ordering::SeqCst);
    }

    pub fn interrupt(&self, alarm: Alarm) {
        self.sound(alarm);
        if let Some(item) = &self.lock().trigger {
            Trigger::arm(item);
        }
    }

    /// Ends the run wherever the script is.
    pub fn halt(&self) {
        self.sound(Alarm::Halt);
        let mut state = self.lock();
        if let Some(running) = &mut state.running {
            running.deadline = running.deadline.min(Instant::now());
        }
        if let Some(item) = &state.trigger {
            Trigger::arm(item);
        }
        self.changed.notify_one();
    }

    pub(super) fn set_trigger(&self, trigger: Option<Trigger>) {
        self.lock().trigger = trigger;
    }

    pub fn begin(&self, at: Moment, phase: Phase, seconds: f64) {
        const A_YEAR: f64 = 365.0 * 86_400.0;
        self.start(Running { at, phase, deadline: Instant::now() + Duration::from_secs_f64(seconds.min(A_YEAR)) });
    }

    fn start(&self, running: Running) {
        let mut state = self.lock();
        state.running = Some(running);
        if std::mem::take(&mut state.parked) {
            self.changed.notify_one();
        }
    }

    pub fn extend(&self, more: Duration) {
        if let Some(running) = self.lock().running.as_mut().filter(|_| self.alarm() != Alarm::Halt) {
            running.deadline += more;
        }
    }

    pub fn locate(&self, at: Moment) {
        if let Some(running) = &mut self.lock().running {
            running.at = at;
        }
    }

    /// Stops the clock for work that is ours and not the script's. The work must run no Lua.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let (stopped, began) = (self.lock().running.take(), Instant::now());
        let result = work();
        if let Some(running) = stopped {
            let deadline =
                if self.alarm() == Alarm::Halt { Instant::now() } else { running.deadline + began.elapsed() };
            self.start(Running { deadline, ..running });
        }
        result
    }

    pub fn end(&self) {
        self.lock().running = None;
    }

    /// Returns the callback that could not be interrupted, or nothing when the watch is closed.
    fn keep(&self) -> Option<Running> {
        let mut state = self.lock();
        while !state.closed {
            let Some(running) = state.running else {
                state.parked = true;
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let nap = match Instant::now().checked_duration_since(running.deadline) {
                None => running.deadline.duration_since(Instant::now()).min(LONGEST_NAP),
                Some(overdue) if overdue > PATIENCE => return Some(running),
                Some(_) => {
                    self.sound(Alarm::Time);
                    if let Some(item) = &state.trigger {
                        Trigger::arm(item);
                    }
                    REARM_EVERY
                }
            };
            state = self.changed.wait_timeout(state, nap).unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }
}

/// The watching thread, which ends when this is dropped.
pub struct Watchdog(Arc<Watch>);

impl Watchdog {
    pub fn start(watch: Arc<Watch>, on_stuck: impl FnOnce(Running) + Send + 'static) -> std::io::Result<Self> {
        let shared = watch.clone();
        std::thread::Builder::new().name("watchdog".to_owned()).spawn(move || shared.keep().map(on_stuck))?;
        Ok(Self(watch))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.changed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_is_done_aside_has_no_deadline_and_moves_the_scripts() {
        let (watch, pause) = (Watch::default(), Duration::from_millis(5));
        let deadline = || watch.lock().running.map(|running| running.deadline);
        watch.begin(Moment::default(), Phase::Update, 1.0);
        let before = deadline().unwrap();
        watch.aside(|| {
            assert_eq!(deadline(), None);
            std::thread::sleep(pause);
        });
        assert!(deadline().unwrap() >= before + pause);
    }

    #[test]
    fn more_time_moves_the_deadline_unless_the_run_is_halted() {
        let (watch, more) = (Watch::default(), Duration::from_secs(3));
        let deadline = || watch.lock().running.unwrap().deadline;
        watch.begin(Moment::default(), Phase::Collect, 1.0);
        let before = deadline();
        watch.extend(more);
        assert_eq!(deadline(), before + more);
        watch.halt();
        let halted = deadline();
        watch.extend(more);
        assert_eq!(deadline(), halted);
    }
}
