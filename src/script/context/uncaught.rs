//! Decides what an error that nothing caught was, and where it struck.

use super::state::{Context, CoroutineError};
use crate::capture::{FileId, Line, Moment, Phase, Site};
use crate::engine::core::Core;
use crate::rules;
use crate::script::blame::{Cause, Failure, misspelling};
use crate::script::vm::{Alarm, OWN_FOLDER, Reader};

impl Context {
    /// The error is the last value on the stack.
    pub fn uncaught(&mut self, lua: Reader) {
        self.report_uncaught(&lua.error_text(lua.count()), Some(lua));
        self.explain(lua);
    }

    /// `lua` is the stack as the error struck, if it still stands.
    pub fn report_uncaught(&mut self, message: &str, lua: Option<Reader>) {
        if std::mem::replace(&mut self.error_seen, true) || self.watch.alarm() == Alarm::Halt {
            return;
        }
        let mut marks = message.split("[tenure:").skip(1).filter_map(|rest| rest.split_once(']'));
        if let Some(id) = marks.find_map(|(rule, _)| self.last_raised.get(rule)) {
            self.failure = Some(*id);
            return self.engine.core.recorder.note_uncaught(*id);
        }

        let (named_site, text) = self.strip_places(message);
        let thrown_on =
            self.coroutine_error.take().filter(|error| !error.message.is_empty() && message.contains(&error.message));
        let at = match (&thrown_on, lua) {
            (Some(error), _) => Moment { frame: self.engine.core.frame(), ..error.at },
            (None, Some(lua)) => self.sites.innermost(lua, &mut self.engine.core.recorder),
            (None, None) => Moment::new(self.engine.core.frame(), self.sites.callback),
        };
        let (raised_at, at) = (at.site, Moment { site: named_site.unwrap_or(at.site), ..at });
        let cause = match (&thrown_on, lua) {
            (Some(error), _) => error.cause,
            // Level 0 is the message handler.
            (None, Some(lua)) => Cause::at(lua, 1),
            (None, None) => Cause::Operation,
        };
        // What names another line than the one that raised it was caught and thrown again.
        let is_rethrown = cause == Cause::Raised && named_site.is_some_and(|site| site.line() != raised_at.line());
        let failure = Failure { cause: if is_rethrown { Cause::Operation } else { cause }, message: text };
        let stand_in =
            thrown_on.map_or_else(|| self.blame().stand_in_to_blame(failure, at.site, lua?), |error| error.stand_in);
        let (dead, assumption) = (
            self.blame().behind_nil(failure, at),
            self.blame().judge_error(failure, at.site, message.starts_with(OWN_FOLDER)),
        );
        let Core { recorder, project, .. } = &mut self.engine.core;
        if recorder.phase == Phase::Console && at.site == Site::ENGINE {
            recorder.slips += 1;
            return recorder.print(at.site, &format!("error: {}", text.trim_start_matches("console:1: ")));
        }
        let fault = dead
            .or(stand_in.map(|name| rules::inspector_limit::stopped(&name, text)))
            .or(assumption)
            .unwrap_or_else(|| {
                let meant = misspelling::nearest(
                    text,
                    recorder.script_at(at.site),
                    &project.declarations,
                    self.api_names.modelled,
                );
                rules::script_error::uncaught(text, meant)
            });
        let fault = self.blame().hedge(fault);
        self.failure = Some(self.engine.core.recorder.report(fault, at));
    }

    /// Looks at the coroutine's stack while it still stands.
    pub fn note_coroutine_error(&mut self, thread: Reader, message: String) {
        let at = self.sites.innermost(thread, &mut self.engine.core.recorder);
        let (_, text) = self.strip_places(&message);
        let cause = Cause::at(thread, 0);
        let stand_in = self.blame().stand_in_to_blame(Failure { cause, message: text }, at.site, thread);
        self.coroutine_error = Some(CoroutineError { message, at, cause, stand_in });
    }

    /// Takes the leading `file:line:` places off a message. The last is where the error began:
    /// it is the only trace of a syntax error, or of an error that was caught and thrown again.
    fn strip_places<'a>(&mut self, mut message: &'a str) -> (Option<Site>, &'a str) {
        let mut site = None;
        while let Some((place, rest)) = message.split_once(": ")
            && let Some((name, line)) = place.rsplit_once(':')
            && let Ok(number) = line.parse()
        {
            match self.file_in_message(name) {
                Some(file) => site = Some(self.engine.core.recorder.site(Line { file, number })),
                None if name.starts_with(OWN_FOLDER) => {}
                None => break,
            }
            message = rest;
        }
        (site, message)
    }

    /// Lua shortens a long path to `...` and its end.
    fn file_in_message(&self, name: &str) -> Option<FileId> {
        let recorder = &self.engine.core.recorder;
        recorder.file_named(name).or_else(|| {
            let end = name.strip_prefix("...")?.trim_start_matches(char::REPLACEMENT_CHARACTER);
            (0..recorder.sources.files.len() as u32).map(FileId).rfind(|file| recorder.chunk_name(*file).ends_with(end))
        })
    }
}
