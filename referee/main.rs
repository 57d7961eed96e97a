fn main() -> std::process::ExitCode {
    gyoji::run(gyoji_games::Registry::built_in())
}
