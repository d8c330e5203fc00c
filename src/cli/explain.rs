//! `tenure explain`: a rule, a wrong example and its fix.

use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{print, refuse};
use crate::report::manual;
use crate::rules;

#[derive(Args)]
pub struct Options {
    /// Such as stale-temp [default: list them all]
    rule: Option<String>,
    /// How to write it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
}

pub fn run(options: Options) -> Result<ExitCode, ExitCode> {
    let find =
        |id: String| rules::find(&id.to_lowercase().replace('_', "-")).ok_or_else(|| refuse(&rules::unknown(&id)));
    let rule = options.rule.map(find).transpose()?;
    print(super::output::Format::Text, |out| match (options.format, rule) {
        (Format::Markdown, _) => manual::markdown(rule, out),
        (Format::Text, Some(rule)) => manual::text(rule, out),
        (Format::Text, None) => manual::list(out),
    })?;
    Ok(ExitCode::SUCCESS)
}
