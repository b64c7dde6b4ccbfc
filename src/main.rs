//! The `gridmill` command. It lives in the library, so that what it needs can stay private.

fn main() -> std::process::ExitCode {
    gridmill::cli::main()
}
