//! Tests of the built program, in one binary so that it links once.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod api;
mod architecture;
mod as_saved;
mod assets;
mod bad_input;
mod captures;
mod containers;
mod coverage;
mod diff;
mod forgetting;
mod formatting;
mod games;
mod gate;
mod harness;
mod holders;
mod hosts;
mod init;
mod library;
mod manual;
mod mods;
mod package_file;
mod probes;
mod properties;
mod released;
mod reports;
mod runners;
mod samples;
mod sandbox;
mod scenarios;
mod search;
mod stand_ins;
mod verdicts;
mod watching;
mod weights;

use harness::{Run, check, check_json, files_under, project, repository, tenure};
