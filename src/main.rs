//! The `tenure` program.

fn main() -> std::process::ExitCode {
    tenure::main()
}
