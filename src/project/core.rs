//! Our own versions of the engine's `core/` resources. A project's own copy comes first.

use include_dir::{Dir, include_dir};

use super::files::normalize;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/core");

/// `name` is a resource's, such as `core/units/camera`.
pub fn built_in(kind: &str, name: &str) -> Option<&'static str> {
    let name = normalize(name);
    FILES.get_file(format!("{}.{kind}", name.strip_prefix("core/")?))?.contents_utf8()
}

static MOD_FRAMEWORK: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/mods");

/// One file of the framework and the stock game that mods run in.
pub fn mod_framework(name: &str) -> Option<&'static str> {
    MOD_FRAMEWORK.get_file(format!("{name}.lua"))?.contents_utf8()
}
