fn main() -> std::process::ExitCode {
    automaze::cli::main()
}
