//! The benchmarks. `docs/benchmarks.md` has their methods and figures.

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{setup, wheel};

/// It would bring in gigabytes for its other games, so `benches/requirements.txt` lists what ours needs.
const KAGGLE: &str = "kaggle-environments==1.33.2";

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Bench {
    /// Verifying a log, beside parsing, hashing and signatures alone
    Verify,
    /// The same in Chromium, and an embed's cold start
    Browser,
    /// Each game beside OpenSpiel, TextArena or Kaggle
    Peers,
    /// `gyoji.env` beside TextArena, both stepped from Python
    Env,
    /// Two cores beside one, and each job at ten times its size
    Scale,
    /// Restarting and publishing a long season, cold and unchanged
    Season,
    /// The front page of a long season on a slow line, a second visit, and publishing
    Site,
    /// 64 games between slow models at once, beside one alone
    League,
    /// Playouts in Chromium, beside native ones
    Luck,
    /// A long match, natively and in Chromium
    Skirmish,
    /// Verifying script games natively and in Chromium, and their speed beside TextArena
    Script,
    /// Hosted matches beside local ones, and a large ladder
    Ladder,
}

pub fn run(sh: &Shell, chosen: &[Bench]) -> Result<()> {
    let chosen = if chosen.is_empty() { Bench::value_variants() } else { chosen };
    let built = build(
        sh,
        "--package gyoji --bin gyoji --bench rates --bench season --bench skirmish --bench verify",
    )?;
    let program = |name: &str| {
        let found = built.iter().find(|(target, _)| target == name);
        found.map(|(_, path)| path).with_context(|| format!("cargo built no {name}"))
    };
    let (rates, gyoji) = (program("rates")?, program("gyoji")?);
    let node = |script: &str, argument: Option<&str>| {
        setup::node_modules(sh)?;
        anyhow::Ok(
            cmd!(sh, "node {script} {argument...}").env("CHROMIUM", setup::chromium(sh)?).run()?,
        )
    };
    for bench in chosen {
        println!("\n== {bench:?}");
        match bench {
            Bench::Verify => sh.cmd(program("verify")?).run()?,
            Bench::Browser => node("benches/browser.js", Some(rates))?,
            Bench::Peers => {
                let python = setup::python_with(sh, "peers", "benches/requirements.txt")?;
                cmd!(
                    sh,
                    "{python} -m pip install --quiet --disable-pip-version-check --no-deps {KAGGLE}"
                )
                .run()?;
                cmd!(sh, "{python} -B benches/peers.py {rates}").run()?
            }
            Bench::Env => {
                let python = setup::python_with(sh, "peers", "benches/requirements.txt")?;
                wheel::install(sh, &python, &wheel::release(sh)?)?;
                cmd!(sh, "{python} -B benches/env.py").run()?
            }
            Bench::Scale => {
                setup::gnu_time(sh)?;
                cmd!(sh, "python3 benches/scale.py {rates} {gyoji}").run()?
            }
            Bench::Season => sh.cmd(program("season")?).run()?,
            Bench::Site => node("benches/site.js", Some(&format!("--gyoji={gyoji}")))?,
            Bench::League => {
                setup::gnu_time(sh)?;
                cmd!(sh, "node benches/league.js {gyoji}").run()?
            }
            Bench::Luck => node("benches/luck.js", None)?,
            Bench::Skirmish => {
                sh.cmd(program("skirmish")?).run()?;
                node("benches/skirmish.js", None)?
            }
            Bench::Script => script(sh, gyoji)?,
            Bench::Ladder => {
                setup::sandbox(sh)?;
                let ladder = cmd!(sh, "cargo bench --locked --package gyoji-ladder --bench ladder");
                ladder.env("GYOJI_TEMPORAL", setup::temporal(sh)?).run()?
            }
        }
    }
    Ok(())
}

fn script(sh: &Shell, gyoji: &str) -> Result<()> {
    let decisions = |features| {
        let built = build(sh, &format!("--package gyoji-script --bench decisions {features}"))?;
        built.into_iter().next().map(|(_, path)| path).context("cargo built no benchmark")
    };
    let (interpreted, compiled) = (decisions("")?, decisions("--features compiler")?);
    let python = setup::python_with(sh, "peers", "benches/requirements.txt")?;
    let folder = sh.create_temp_dir()?;
    let folder = folder.path();
    cmd!(sh, "{python} -B benches/script.py {gyoji} {interpreted} {compiled} {folder}").run()?;
    setup::node_modules(sh)?;
    let logs = sh.read_dir(folder)?;
    Ok(cmd!(sh, "node benches/script.js {logs...}").env("CHROMIUM", setup::chromium(sh)?).run()?)
}

/// Gives the name and path of each program.
fn build(sh: &Shell, targets: &str) -> Result<Vec<(String, String)>> {
    let targets = targets.split_whitespace();
    let build = cmd!(sh, "cargo build --locked --release {targets...}");
    let messages = build.arg("--message-format=json-render-diagnostics").read()?;
    let programs = messages.lines().filter_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    });
    Ok(programs.collect())
}
