//! Cuts a script into basic blocks, and says where a probe goes to tell when each runs.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaSyntaxNode as Node, LuaSyntaxToken, LuaTokenKind};
use rustc_hash::FxHashSet;

use super::nodes::{child_of_kind, kind, own_token};
use super::tree::Tree;

/// A run of statements that is entered at its top only, numbered from 1 within its file.
pub type BasicBlock = u32;

/// Where a file begins to run.
pub const FIRST_BLOCK: BasicBlock = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The block in which each line starts, or 0 for a line with no code.
    pub lines: Vec<BasicBlock>,
    pub functions: Vec<FunctionEntry>,
    /// The first block of each arm of each `if`. An `else` that is not written is an arm too.
    pub branches: Vec<BasicBlock>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FunctionEntry {
    pub line: u32,
    pub name: String,
    pub block: BasicBlock,
}

impl Outline {
    pub fn block_of(&self, line: u32) -> Option<BasicBlock> {
        self.lines.get((line as usize).checked_sub(1)?).copied().filter(|block| *block > 0)
    }
}

/// How control comes to a block.
#[derive(Clone, PartialEq)]
pub enum Entrance {
    /// At the top of the file or of a loop, after a label, or after a statement that can be left early.
    Plain,
    Function(Node),
    Arm,
    MissingElse,
    /// The block is the condition of an `elseif`.
    Condition,
}

/// All its positions are offsets into the source.
pub struct Block {
    pub entrance: Entrance,
    pub probe_at: usize,
    /// Its lines are those that start in here, and in no later block.
    start: usize,
    end: usize,
}

struct Cutter {
    /// Where each token of code starts.
    code: Vec<usize>,
    /// The statements that control may leave other than at their end.
    leaky: FxHashSet<Node>,
    blocks: Vec<Block>,
}

fn start_of(token: &LuaSyntaxToken) -> usize {
    token.text_range().start().into()
}

fn leaky_statements(root: &Node) -> FxHashSet<Node> {
    let mut leaky = FxHashSet::default();
    for node in root.descendants() {
        use Kind::{BreakStat, ContinueStat, ErrorCallExpr, GotoStat, ReturnStat};
        if matches!(node.kind().to_syntax(), ReturnStat | BreakStat | ContinueStat | GotoStat | ErrorCallExpr) {
            for outer in node.ancestors() {
                if kind(&outer) == Kind::ClosureExpr || !leaky.insert(outer) {
                    break;
                }
            }
        }
    }
    leaky
}

impl Cutter {
    fn code_from(&self, offset: impl Into<usize>) -> Option<usize> {
        let offset = offset.into();
        self.code.get(self.code.partition_point(|start| *start < offset)).copied()
    }

    fn add(&mut self, entrance: Entrance, start: usize, probe_at: usize, end: usize) {
        self.blocks.push(Block { entrance, probe_at, start, end });
    }

    /// Adds the body that follows `opener`. An `else` counts as a line of its own arm.
    fn add_body(&mut self, owner: &Node, opener: LuaSyntaxToken, entrance: Entrance) -> Option<()> {
        let first = self.code_from(opener.text_range().end())?;
        let end = child_of_kind(owner, Kind::Block).map_or(first, |body| body.text_range().end().into());
        let start = if kind(owner) == Kind::ElseClauseStat { start_of(&opener) } else { first };
        if entrance != Entrance::Plain || first < end {
            self.add(entrance, start, first, end.max(first));
        }
        Some(())
    }

    /// Adds the blocks that start in the middle of a body.
    fn split(&mut self, body: &Node) -> Option<()> {
        let mut is_due = false;
        for statement in body.children().filter(|statement| kind(statement) != Kind::EmptyStat) {
            // Lua lets `goto` pass a `local` only if nothing but labels follow its own.
            let is_label = kind(&statement) == Kind::LabelStat;
            if is_due && !is_label {
                let start = self.code_from(statement.text_range().start())?;
                self.add(Entrance::Plain, start, start, body.text_range().end().into());
            }
            is_due = is_label || self.leaky.contains(&statement);
        }
        Some(())
    }

    /// Gives nothing for a node that lacks a part, as in a script with errors.
    fn visit(&mut self, node: &Node) -> Option<()> {
        let token = |wanted| own_token(node, wanted);
        match kind(node) {
            Kind::Block => self.split(node)?,
            Kind::WhileStat | Kind::ForStat | Kind::ForRangeStat => {
                self.add_body(node, token(LuaTokenKind::TkDo)?, Entrance::Plain)?;
            }
            Kind::ClosureExpr => {
                token(LuaTokenKind::TkEnd)?;
                let bracket = || own_token(&child_of_kind(node, Kind::ParamList)?, LuaTokenKind::TkRightParen);
                self.add_body(node, token(LuaTokenKind::TkDo).or_else(bracket)?, Entrance::Function(node.clone()))?;
            }
            Kind::IfStat => {
                self.add_body(node, token(LuaTokenKind::TkThen)?, Entrance::Arm)?;
                let end = start_of(&token(LuaTokenKind::TkEnd)?);
                if child_of_kind(node, Kind::ElseClauseStat).is_none() {
                    self.add(Entrance::MissingElse, end, end, end);
                }
            }
            Kind::ElseIfClauseStat => {
                let (keyword, then) = (token(LuaTokenKind::TkElseIf)?, token(LuaTokenKind::TkThen)?);
                let condition = self.code_from(keyword.text_range().end())?;
                self.add(Entrance::Condition, start_of(&keyword), condition, then.text_range().end().into());
                self.add_body(node, then, Entrance::Arm)?;
            }
            Kind::ElseClauseStat => self.add_body(node, token(LuaTokenKind::TkElse)?, Entrance::Arm)?,
            _ => {}
        }
        Some(())
    }
}

impl Tree {
    /// In the order of their numbers.
    pub(super) fn blocks(&self) -> Vec<Block> {
        let code = self.tokens().filter(|(token, _)| token.is_code()).map(|(_, token)| start_of(&token)).collect();
        let root = self.root();
        let mut cutter = Cutter { code, leaky: leaky_statements(&root), blocks: Vec::new() };
        if let Some(first) = cutter.code_from(0_usize) {
            cutter.add(Entrance::Plain, first, first, usize::MAX);
        }
        for node in root.descendants() {
            cutter.visit(&node);
        }
        cutter.blocks.sort_by_key(|block| (block.probe_at, block.entrance == Entrance::MissingElse));
        cutter.blocks
    }

    pub fn outline(&self) -> Outline {
        self.outline_of(&self.blocks())
    }

    pub(super) fn outline_of(&self, blocks: &[Block]) -> Outline {
        let mut outline = Outline { lines: self.blocks_by_line(blocks), ..Outline::default() };
        for (number, block) in (FIRST_BLOCK..).zip(blocks) {
            match &block.entrance {
                Entrance::Function(closure) => {
                    if let Some(function) = self.function(closure) {
                        outline.functions.push(FunctionEntry {
                            line: function.line,
                            name: function.name,
                            block: number,
                        });
                    }
                }
                Entrance::Arm | Entrance::MissingElse => outline.branches.push(number),
                Entrance::Plain | Entrance::Condition => {}
            }
        }
        outline
    }

    fn blocks_by_line(&self, blocks: &[Block]) -> Vec<BasicBlock> {
        let (mut lines, mut open) = (Vec::new(), Vec::new());
        let mut coming = (FIRST_BLOCK..).zip(blocks).peekable();
        let is_label = |token: &LuaSyntaxToken| token.parent().is_some_and(|parent| kind(&parent) == Kind::LabelStat);
        for (_, token) in self.tokens().filter(|(class, token)| class.is_code() && !is_label(token)) {
            let at = start_of(&token);
            while let Some(begun) = coming.next_if(|(_, block)| block.start <= at) {
                open.push(begun);
            }
            while open.pop_if(|(_, block)| block.end <= at).is_some() {}
            let line = self.line_at(at) as usize;
            if lines.len() < line {
                lines.resize(line - 1, 0);
                lines.push(open.last().map_or(0, |(number, _)| *number));
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::tree::parsed;

    #[test]
    fn each_line_belongs_to_the_block_that_it_starts_in() {
        let outline =
            parsed(b"\xEF\xBB\xBF#!lua\r\nfunction f()\r  if a then return end\n\r  -- note\n  b()\nend\n").outline();
        assert_eq!((outline.lines, outline.branches), (vec![0, 1, 2, 0, 5, 1], vec![3, 4]));
        assert_eq!(Vec::from_iter(outline.functions.iter().map(|it| (it.line, &*it.name, it.block))), [(2, "f", 2)]);
    }

    #[test]
    fn the_line_of_an_elseif_or_an_else_runs_only_if_control_comes_to_it() {
        let outline = parsed("if a then\nb()\nelseif c then\nd()\nelse\ne()\nend").outline();
        assert_eq!((outline.lines, outline.branches), (vec![1, 2, 3, 4, 5, 5, 1], vec![2, 4, 5]));
    }
}
