//! SJSON, the engine's relaxed JSON, with the position of every value.

mod node;
mod parser;
#[cfg(test)]
mod tests;

use super::error::FileError;
use super::files::Files;
pub use node::{Node, Value};

/// A parsed file, which can point at a field of the wrong shape.
pub struct Document {
    path: String,
    text: String,
    pub root: Node,
}

impl Document {
    pub fn read(files: &Files, path: &str) -> Result<Self, FileError> {
        Self::parse(path, files.read_text(path)?)
    }

    pub fn parse(path: &str, text: String) -> Result<Self, FileError> {
        match parser::parse(&text) {
            Ok(root) => Ok(Self { path: path.to_owned(), text, root }),
            Err(error) => Err(FileError::new(path, &text, error.offset, error.cause)),
        }
    }

    pub fn error(&self, node: &Node, cause: impl Into<String>) -> FileError {
        FileError::new(&self.path, &self.text, node.offset, cause)
    }

    /// Reads a field that may be absent, but must have the right shape if it is there.
    fn field<'a, T>(
        &self,
        owner: &'a Node,
        key: &str,
        shape: &str,
        read: impl FnOnce(&'a Node) -> Option<T>,
    ) -> Result<Option<T>, FileError> {
        let Some(node) = owner.get(key) else { return Ok(None) };
        read(node).map(Some).ok_or_else(|| self.error(node, format!("{key} must be {shape}")))
    }

    pub fn text<'a>(&self, owner: &'a Node, key: &str) -> Result<Option<&'a str>, FileError> {
        self.field(owner, key, "a quoted string", Node::as_text)
    }

    pub fn flag(&self, owner: &Node, key: &str) -> Result<Option<bool>, FileError> {
        self.field(owner, key, "true or false", |node| match node.value {
            Value::Bool(flag) => Some(flag),
            _ => None,
        })
    }

    pub fn number(&self, owner: &Node, key: &str) -> Result<Option<f32>, FileError> {
        self.field(owner, key, "a number", as_float)
    }

    pub fn floats<const N: usize>(&self, owner: &Node, key: &str) -> Result<Option<[f32; N]>, FileError> {
        self.field(owner, key, &format!("a list of {N} numbers"), |node| {
            as_list(node)?.iter().map(as_float).collect::<Option<Vec<f32>>>()?.try_into().ok()
        })
    }

    pub fn list<'a>(&self, owner: &'a Node, key: &str) -> Result<&'a [Node], FileError> {
        Ok(self.field(owner, key, "a list in [ ]", as_list)?.unwrap_or_default())
    }

    /// One name, or a list of them, each with its node.
    pub fn names<'a>(&self, owner: &'a Node, key: &str) -> Result<Vec<(&'a str, &'a Node)>, FileError> {
        let names = self.field(owner, key, "a list of quoted names", |node| {
            let nodes = as_list(node).unwrap_or(std::slice::from_ref(node));
            nodes.iter().map(|node| Some((node.as_text()?, node))).collect()
        });
        Ok(names?.unwrap_or_default())
    }
}

fn as_float(node: &Node) -> Option<f32> {
    match node.value {
        Value::Number(number) => Some(number as f32),
        _ => None,
    }
}

fn as_list(node: &Node) -> Option<&[Node]> {
    match &node.value {
        Value::Array(items) => Some(items),
        // The editor writes some empty lists as empty objects.
        Value::Object(members) if members.is_empty() => Some(&[]),
        _ => None,
    }
}
