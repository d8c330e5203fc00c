//! Our own Lua, and our versions of the engine's `core/` resources. A project's own copy of those comes first.

use include_dir::{Dir, include_dir};

use super::spelling::normalize;

static RESOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/core");
static LUA: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lua");

/// `path` starts in `assets/lua`.
pub fn own_script(path: &str) -> Option<&'static str> {
    LUA.get_file(path)?.contents_utf8()
}

/// The path in `assets/lua` of our version of one of the engine's modules, such as `core/appkit/lua/app`.
pub fn own_module(name: &str) -> Option<String> {
    let path = format!("appkit/{}.lua", normalize(name).strip_prefix("core/appkit/lua/")?);
    own_script(&path).and(Some(path))
}

/// `name` is a resource's, such as `core/units/camera`.
pub fn built_in(kind: &str, name: &str) -> Option<&'static str> {
    RESOURCES.get_file(format!("{}.{kind}", normalize(name).strip_prefix("core/")?))?.contents_utf8()
}
