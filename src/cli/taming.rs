//! Keeps a script's text from commanding a CI runner.
//!
//! GitHub's runner obeys a line that starts with `::` after any blanks, and `##[` anywhere in one (`ActionCommand.cs`).
//! Azure's obeys `##vso[`. A backslash breaks each, and the text can still be read.

use std::borrow::Cow;
use std::io::{self, Write};

pub fn tamed(line: &str) -> Cow<'_, str> {
    if !line.contains([':', '#']) {
        return line.into();
    }
    let plain = anstream::adapter::strip_str(line).to_string();
    // .NET's comparison passes over invisible characters.
    let is_a_command = plain.chars().filter(|it| it.is_ascii_graphic() || it.is_alphanumeric()).take(2).eq([':'; 2]);
    let broken = plain.replace("##[", "##\\[").replace("##vso[", "##vso\\[");
    match is_a_command {
        true => format!("\\{broken}").into(),
        false if broken != plain => broken.into(),
        false => line.into(),
    }
}

/// It holds each line back until it is whole.
pub struct Tame<W> {
    out: W,
    line: Vec<u8>,
}

impl<W> Tame<W> {
    pub fn new(out: W) -> Self {
        Self { out, line: Vec::new() }
    }
}

impl<W: Write> Tame<W> {
    fn pass_on(&mut self) -> io::Result<()> {
        self.out.write_all(tamed(&String::from_utf8_lossy(&self.line)).as_bytes())?;
        self.line.clear();
        Ok(())
    }
}

impl<W: Write> Write for Tame<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend(piece);
            if piece.ends_with(b"\n") {
                self.pass_on()?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.out.flush()
    }
}
