//! `include_dir!` does not tell Cargo what it reads.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=sample_scripts");
}
