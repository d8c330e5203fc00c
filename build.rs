//! Gives the Windows program its icon, and tells Cargo what `include_dir!` reads.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=sample_scripts");
    let is_for_windows = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows");
    if is_for_windows && let Err(cause) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile() {
        println!("cargo::warning=the program will have no icon: {cause}");
    }
}
