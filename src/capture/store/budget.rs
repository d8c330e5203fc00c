//! How the memory for a recording is shared out.

/// How `history.budget_mib` is shared out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub bytes: usize,
    /// Whether recent values take what the rest leaves free. Only a window can show them.
    pub keeps_values: bool,
}

impl Budget {
    /// For each of the worker's two memories: where old handles and old temporaries came from.
    pub fn worker_bytes(self) -> usize {
        self.bytes / 16
    }

    pub fn pages_bytes(self) -> usize {
        self.bytes / 8 * 3
    }

    pub fn snapshot_bytes(self) -> usize {
        self.bytes / 8
    }
}
