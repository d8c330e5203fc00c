//! Our own versions of the engine's `core/` resources. A project's own copy comes first.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/core");

/// `name` is a resource's, such as `core/units/camera`.
pub fn built_in(kind: &str, name: &str) -> Option<&'static str> {
    let name = super::normalize(name);
    FILES.get_file(format!("{}.{kind}", name.strip_prefix("core/")?))?.contents_utf8()
}
