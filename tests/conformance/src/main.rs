use gyoji_games::{Registry, turns};
use gyoji_highcard::HighCard;

fn main() -> std::process::ExitCode {
    gyoji::run(Registry::built_in().with(turns::<HighCard>()))
}
