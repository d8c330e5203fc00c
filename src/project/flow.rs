//! The Flow nodes that call Lua, from `.script_flow_nodes` files.

use super::error::FileError;
use super::model::Project;
use super::sjson::Document;

pub struct FlowNode {
    pub name: String,
    /// As `Table.name`.
    pub function: String,
}

impl Project {
    /// Each file's, or why it cannot be read.
    pub fn flow_nodes(&self) -> Vec<Result<Vec<FlowNode>, FileError>> {
        let read = |path: &str| {
            let (file, mut nodes) = (Document::read(&self.files, path)?, Vec::new());
            for node in file.list(&file.root, "nodes")? {
                let name = file.text(node, "name")?.unwrap_or_default().to_owned();
                nodes.extend(
                    file.text(node, "function")?.map(|function| FlowNode { name, function: function.to_owned() }),
                );
            }
            Ok(nodes)
        };
        self.index.of_kind("script_flow_nodes").map(|(_, entry)| read(&entry.path)).collect()
    }
}
