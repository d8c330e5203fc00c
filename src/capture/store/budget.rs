//! How the memory for a recording is shared out.

/// How `history.budget_mib` and `history.disk_mib` are shared out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub bytes: usize,
    /// A saved capture has none, and nothing of it is forgotten.
    pub disk_bytes: Option<u64>,
    /// Whether recent values take what the rest leaves free. Only a window can show them.
    pub keeps_values: bool,
    /// Whether nobody will look back, so that old pages have no reason to stay in memory.
    pub only_reports: bool,
}

impl Budget {
    /// For each of the worker's two memories: where old handles and old temporaries came from.
    pub fn worker_bytes(self) -> usize {
        self.bytes / 16
    }

    pub fn pages_bytes(self) -> usize {
        const FOR_A_REPORT: usize = 256 << 10;
        (self.bytes / 8 * 3).min(if self.only_reports { FOR_A_REPORT } else { usize::MAX })
    }

    /// The events of assets never go to disk.
    pub fn loads_bytes(self) -> Option<usize> {
        self.disk_bytes.map(|_| self.bytes / 8)
    }

    pub fn worker_disk_bytes(self) -> Option<u64> {
        Some(self.disk_bytes? / 8)
    }

    pub fn pages_disk_bytes(self) -> Option<u64> {
        Some(self.disk_bytes? / 2)
    }

    /// For the file from which the window saves a run.
    pub fn unsaved_run_bytes(self) -> Option<u64> {
        Some(self.disk_bytes? / 8 * 3)
    }

    pub fn snapshot_bytes(self) -> usize {
        self.bytes / 8
    }
}
