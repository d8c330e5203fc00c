//! Writes a probe at the start of each basic block, on the same line as its code.
//!
//! A line hook would double the run time. A probe is one read from a table, and only the first read of each is
//! noticed (see `assets/lua/runtime/modules.lua`).
//!
//! The source spells that table as a number, which the VM replaces among the compiled function's constants. So a
//! probe needs no name, local, upvalue or environment, and there is nothing of it for a script to see.

use super::file_locals::FileLocal;
use super::nodes::code_range;
use super::outline::{Entrance, FIRST_BLOCK, Outline};
use super::tokens::quote;
use super::traces::Trace;
use super::tree::Tree;

/// The number that stands for the table. No script is expected to have it. LuaJIT reads one with a large exponent
/// so slowly that it would take a sixth of a short run.
pub const PLACEHOLDER: f64 = 746_163_726.540_381;

pub struct Probed {
    pub source: Vec<u8>,
    pub outline: Outline,
    pub blocks: usize,
}

/// Text to put in at an offset.
type Insertion = (usize, String);

impl Tree {
    /// The tree must have no defect.
    pub fn probed(&self, is_traced: bool) -> Probed {
        self.probed_with(is_traced, Vec::new())
    }

    /// For a reload. A top-level local that a call gives its value first asks for one to keep, by its key.
    pub fn probed_to_keep(&self, is_traced: bool) -> Probed {
        let ask =
            |local: FileLocal| Some((local.call_at?, format!("({PLACEHOLDER:e}).kept({})or ", quote(&local.key))));
        self.probed_with(is_traced, self.file_locals().into_iter().filter_map(ask).collect())
    }

    fn probed_with(&self, is_traced: bool, mut openings: Vec<Insertion>) -> Probed {
        let (blocks, table) = (self.blocks(), format!("({PLACEHOLDER:e})"));
        // Each read gives false.
        let probes = (FIRST_BLOCK..).zip(&blocks).map(|(number, block)| match block.entrance {
            Entrance::Condition => (block.probe_at, format!("{table}[{number}]or ")),
            Entrance::MissingElse => (block.probe_at, format!(" elseif{table}[{number}]then ")),
            _ => (block.probe_at, format!(" if{table}[{number}]then end ")),
        });
        let mut closings = Vec::new();
        for Trace { operand, function, more } in if is_traced { self.traces() } else { Vec::new() } {
            let (range, more) = (code_range(&operand), more.map(|more| format!(",{more}")).unwrap_or_default());
            openings.push((range.start, format!("{table}.{function}(")));
            closings.push((range.end, format!("{more})")));
        }
        let source = self.with(closings.into_iter().rev().chain(probes).chain(openings).collect());
        Probed { source, outline: self.outline_of(&blocks), blocks: blocks.len() }
    }

    /// Those at one offset stay in their order.
    fn with(&self, mut insertions: Vec<Insertion>) -> Vec<u8> {
        insertions.sort_by_key(|(offset, _)| *offset);
        let (mut source, mut copied) = (Vec::new(), 0);
        for (offset, text) in insertions {
            source.extend_from_slice(&self.source()[copied..offset]);
            source.extend_from_slice(text.as_bytes());
            copied = offset;
        }
        source.extend_from_slice(&self.source()[copied..]);
        source
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tree::parsed;

    fn probed(source: &str) -> String {
        let mut text = String::from_utf8(parsed(source).probed(true).source).unwrap();
        for number in 1..10 {
            let read = format!("({PLACEHOLDER:e})[{number}]");
            text = text.replace(&format!(" elseif{read}then "), &format!("<else {number}>"));
            text = text.replace(&format!(" if{read}then end "), &format!("<{number}>"));
            text = text.replace(&format!("{read}or "), &format!("<{number}>"));
        }
        text.replace(&format!("({PLACEHOLDER:e})."), "@")
    }

    #[test]
    fn traces_go_round_operands_and_keys() {
        for (source, expected) in [
            ("x = a.b == f() -- c", "<1>x = @left(a.b) == @equal(f()) -- c"),
            ("x = a > 0 -- c\ny = 1", "<1>x = @number(a) > @number(0) -- c\ny = 1"),
            ("x = type(a) ~= 'table' or a == nil", "<1>x = type(@left(a)) ~= @type('table') or a == nil"),
            (
                "x = t.u[a < b] > f()[k] + t[1]",
                "<1>x = @number(t.u[@key(@number(a) < @number(b),t.u)]) > @number(f()[k] + t[1])",
            ),
            (
                "if a then elseif b<c then else end",
                "<1>if a then <2>elseif <3>@number(b)<@number(c) then <4>else <5>end",
            ),
        ] {
            assert_eq!(probed(source), expected);
        }
    }

    #[test]
    fn probes_go_wherever_control_can_arrive() {
        for expected in [
            "<1>f(function(a) <2>end) if a then <3>b() elseif <4>c then <5>else <6>d() end e()",
            "<1>if a then <2>return elseif <3>f(function() <4>return end) then <5>g() <else 6>end; <7>h()",
            "<1>for i = 1, 2 do <2>if i then <3>goto next <else 4>end <5>local x ::next:: end <6>repeat y() until z",
            "<1>goto on ::on:: <2>x = 'then' --[[ do ]] while true do end if x then <3><else 4>end",
            "-- a\n<1>if a then -- b\n <2>error('x') --[[ c ]] <else 3>end -- d\n<4>(f)()",
        ] {
            let source: String = expected.split(['<', '>']).step_by(2).collect();
            assert_eq!(probed(&source), expected);
        }
    }
}
