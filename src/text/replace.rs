//! Replaces a file in one step, so that a failure leaves the earlier one.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// A new file in the same folder, which can take the path's place or else is deleted.
/// `check` refuses an earlier file that must not be lost.
pub fn beside(path: &Path, check: impl FnOnce(File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    match File::open(path) {
        Ok(earlier) => check(earlier)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let folder = std::path::absolute(path)?.with_file_name("");
    // Made by hand, so that it has ordinary permissions.
    let made = tempfile::Builder::new().suffix(".partial").make_in(folder, |path| File::create_new(path));
    made.map_err(|error| error.kind().into())
}
