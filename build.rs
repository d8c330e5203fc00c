//! Builds Lua 5.4, gives the Windows program its icon, and tells Cargo what `include_dir!` reads.

const EXPORTS: &str = "src/script/vm/lua54/exports.cpp";

/// As C++, for two reasons. Its errors then unwind, where those of C would jump over Rust's frames. And its names are
/// mangled, so they do not clash with LuaJIT's.
fn build_lua54() {
    println!("cargo::rerun-if-changed={EXPORTS}");
    let mut exports = cc::Build::new();
    let is_msvc = exports.get_compiler().is_like_msvc();
    // The seed of string hashes and the pivots of table.sort would follow addresses and the clock.
    let flags = format!(
        "{} {} -Dluai_makeseed(L)=0 -Dl_randomizePivot()=0",
        std::env::var("CFLAGS").unwrap_or_default(),
        if is_msvc { "/TP /EHs" } else { "-x c++" }
    );
    // SAFETY: this program has one thread. `lua-src` takes flags in no other way.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("CFLAGS", flags);
    }
    let lua = lua_src::Build::new().debug(false).opt_level("2").build(lua_src::Lua54);
    exports.cpp(true).flags(is_msvc.then_some("/EHs")).opt_level(2).include(lua.include_dir());
    exports.file(EXPORTS).compile("lua54_exports");
    lua.print_cargo_metadata();
}

fn main() {
    build_lua54();
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=sample_scripts");
    let is_for_windows = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows");
    if is_for_windows && let Err(cause) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile() {
        println!("cargo::warning=the program will have no icon: {cause}");
    }
}
