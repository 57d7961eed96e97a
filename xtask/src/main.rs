//! The project's chores: `cargo xtask --help`.

mod background;
mod bench;
mod bindings;
mod installs;
mod lint;
mod llama;
mod pkg;
mod quickjs;
mod release;
mod setup;
mod stress;
mod test;
mod toolchain;
mod wheel;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Rebuild pkg/ from engine/ and web/, if they have changed
    Pkg {
        /// Change nothing, and fail unless pkg/ is what the sources give
        #[arg(long)]
        check: bool,
        /// Build just these bundles, quickly and unoptimised, to try a change
        #[arg(long, value_name = "BUNDLE", num_args = 1.., conflicts_with = "check")]
        draft: Vec<String>,
        /// Build just these bundles as they are released, to measure a change
        #[arg(long, value_name = "BUNDLE", num_args = 1.., conflicts_with_all = ["check", "draft"])]
        only: Vec<String>,
    },
    /// Set up what is missing, bring pkg/ up to date, then run every lint and test
    Test {
        /// Run just these parts, and no lints
        parts: Vec<test::Part>,
        /// Leave pkg/ as it is, and fail unless building it again gives the same bytes
        #[arg(long)]
        check_pkg: bool,
    },
    /// Run the formatter, linters and type checker
    Lint,
    /// Run the benchmarks, each beside its peer or floor
    Bench {
        /// Just these
        names: Vec<bench::Bench>,
    },
    /// Fuzz the parsers
    Fuzz {
        #[arg(value_parser = stress::FUZZERS, default_values = stress::FUZZERS)]
        targets: Vec<String>,
        /// For each target
        #[arg(long, default_value_t = 300)]
        seconds: u32,
    },
    /// Break the verifier and the rules of Land Wars in every small way, and list what no test notices
    Mutants {
        /// For cargo-mutants
        #[arg(last = true)]
        options: Vec<String>,
    },
    /// Build the Python wheel into target/wheels, and time its installation where there is no Rust
    Wheel,
    /// Install the commands from the wheel, from git and from their packaged crates, and try them elsewhere
    Installs,
    /// Make the JavaScript engine of script games again, and compare it with the committed one
    Quickjs,
}

fn main() -> Result<()> {
    let chore = Chore::parse();
    let sh = Shell::new()?;
    sh.change_dir(
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace"),
    );
    match chore {
        Chore::Pkg { check, draft, only } => match (&*draft, &*only) {
            ([], []) if check => pkg::check(&sh),
            ([], []) => pkg::refresh(&sh),
            ([], only) => pkg::partly(&sh, pkg::RELEASED, only),
            (draft, _) => pkg::partly(&sh, pkg::DRAFT, draft),
        },
        Chore::Bench { names } => bench::run(&sh, &names),
        Chore::Fuzz { targets, seconds } => stress::fuzz(&sh, &targets, seconds),
        Chore::Mutants { options } => stress::mutants(&sh, &options),
        Chore::Wheel => wheel::try_out(&sh, &wheel::release(&sh)?),
        Chore::Installs => installs::run(&sh),
        Chore::Quickjs => quickjs::make(&sh),
        Chore::Lint => lint::without_building(&sh).and_then(|()| lint::clippy(&sh)),
        Chore::Test { parts, check_pkg } => test::run(&sh, &parts, check_pkg),
    }
}
