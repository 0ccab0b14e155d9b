//! The `woodlands` binary.

fn main() -> std::process::ExitCode {
    woodlands::main()
}
