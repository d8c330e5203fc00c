//! Finds out which code runs, by writing a probe at the start of each stretch of it.
//!
//! A line hook would double the run time. A probe is one store into a table, on the same line as
//! the code, and only the first store of each is noticed (see `assets/lua/modules.lua`).

use crate::capture::tokens::{self, Token};
use crate::capture::{Outline, SourceFile, Stretch};

/// The upvalue that probes write to.
pub const TABLE: &str = "__tenure";

struct Block {
    is_function: bool,
    outer: Stretch,
    /// How many `return`, `break` and `goto` had been seen when it began.
    exits_before: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Nothing,
    /// A new stretch, if a statement follows.
    Stretch,
    /// The parameters of a function that begins on this line, and then its body.
    Parameters(u32),
    Body(u32),
}

struct Prober {
    output: Vec<u8>,
    outline: Outline,
    blocks: Vec<Block>,
    next: Next,
    current: Stretch,
    stretches: Stretch,
    exits: u32,
    /// Of the `if` whose `elseif` is being read.
    exits_before_if: Vec<Option<u32>>,
    is_in_label: bool,
}

/// Gives a chunk that takes the table and returns the file's main function, which ends past the
/// file's last line. `source` must have compiled as it is.
pub fn insert(source: &[u8]) -> (Vec<u8>, Outline) {
    let source = source.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(source);
    let shebang = source.iter().take_while(|byte| source[0] == b'#' && !b"\r\n".contains(byte)).count();
    let source = &source[shebang..];
    let (outline, blocks, exits_before_if) = Default::default();
    let output = format!("local {TABLE}=...;return function(...)").into_bytes();
    let mut prober = Prober {
        output,
        outline,
        blocks,
        next: Next::Stretch,
        current: 0,
        stretches: 0,
        exits: 0,
        exits_before_if,
        is_in_label: false,
    };
    let mut line = 1;
    for (token, range) in tokens::all(source) {
        let text = &source[range];
        if !matches!(token, Token::Space | Token::Comment) {
            prober.read(if matches!(token, Token::Keyword | Token::Symbol) { text } else { b"" }, line);
        }
        prober.output.extend(text);
        let breaks =
            |(at, byte): &(usize, &u8)| **byte == b'\n' || (**byte == b'\r' && text.get(at + 1) != Some(&b'\n'));
        line += text.iter().enumerate().filter(breaks).count() as u32;
    }
    prober.output.extend(b"\n\n\nend");
    (prober.output, prober.outline)
}

/// The line and name of each function, without compiling anything.
pub fn functions_of(file: &SourceFile) -> Vec<(u32, String)> {
    let (_, outline) = insert(file.lines().collect::<Vec<_>>().join("\n").as_bytes());
    let named =
        |(line, _): (u32, Stretch)| (line, tokens::function_name(file.line(line).unwrap_or_default()).to_owned());
    outline.functions.into_iter().map(named).collect()
}

impl Prober {
    /// `word` is empty for anything but a keyword or a symbol.
    fn read(&mut self, word: &[u8], line: u32) {
        let is_label = word == b"::" || self.is_in_label;
        self.is_in_label ^= word == b"::";
        let closes = matches!(word, b"end" | b"else" | b"elseif" | b"until");
        match self.next {
            Next::Body(header) => {
                self.probe();
                self.outline.functions.push((header, self.current));
            }
            Next::Stretch if closes => self.next = Next::Nothing,
            Next::Stretch if !is_label && word != b";" => self.probe(),
            _ => {}
        }
        let closed = closes.then(|| self.blocks.pop()).flatten();
        self.current = closed.as_ref().map_or(self.current, |block| block.outer);
        if self.outline.lines.len() < line as usize && !is_label {
            self.outline.lines.resize(line as usize - 1, 0);
            self.outline.lines.push(self.current);
        }

        match (word, closed, self.next) {
            (b"function", ..) => self.next = Next::Parameters(line),
            (b")", _, Next::Parameters(header)) => self.open(Next::Body(header), self.exits),
            (b"if", ..) => self.exits_before_if.push(None),
            (b"elseif", block, _) => self.exits_before_if.push(block.map(|block| block.exits_before)),
            (b"then", ..) => {
                let exits_before = self.exits_before_if.pop().flatten();
                self.open(Next::Stretch, exits_before.unwrap_or(self.exits));
            }
            (b"else", Some(block), _) => self.open(Next::Stretch, block.exits_before),
            (b"do" | b"repeat", ..) => self.open(Next::Stretch, self.exits),
            (b"return" | b"break" | b"goto", ..) => self.exits += 1,
            (b"end", Some(block), _) if block.is_function => self.exits = block.exits_before,
            // What follows a block that can be left early may never be reached.
            (b"end", Some(block), _) if self.exits > block.exits_before => self.next = Next::Stretch,
            (b"::", ..) => self.next = Next::Stretch,
            _ => {}
        }
    }

    fn open(&mut self, next: Next, exits_before: u32) {
        self.blocks.push(Block { is_function: next != Next::Stretch, outer: self.current, exits_before });
        self.next = next;
    }

    fn probe(&mut self) {
        self.stretches += 1;
        (self.current, self.next) = (self.stretches, Next::Nothing);
        self.output.extend(format!(" {TABLE}[{}]=true;", self.current).bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn probed(source: &str) -> String {
        let text = String::from_utf8(insert(source.as_bytes()).0).unwrap();
        let inside = text.split_once("(...)").unwrap().1.strip_suffix("\n\n\nend").unwrap();
        inside.replace(" __tenure[", "<").replace("]=true;", ">")
    }

    #[test]
    fn probes_go_wherever_control_can_arrive() {
        for expected in [
            "<1>f(function(a) <2>end) if a then <3>b() elseif c then else <4>d() end e()",
            "<1>if a then <2>return elseif f(function() <3>return end) then <4>g() end; <5>h()",
            "<1>for i = 1, 2 do <2>if i then <3>goto next end <4>local x ::next:: end <5>repeat <6>y() until z",
            "<1>goto on ::on:: <2>x = 'then' --[[ do ]] while true do end",
        ] {
            let source: String = expected.split(['<', '>']).step_by(2).collect();
            assert_eq!(probed(&source), expected);
        }
    }

    #[test]
    fn each_line_belongs_to_the_stretch_that_it_starts_in() {
        let (_, outline) =
            insert(b"\xEF\xBB\xBF#!lua\r\nfunction f()\r  if a then return end\n  -- note\n  b()\nend\n");
        assert_eq!((outline.lines, outline.functions), (vec![0, 1, 2, 0, 4, 1], vec![(2, 2)]));
    }
}
