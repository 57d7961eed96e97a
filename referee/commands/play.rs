use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use gyoji_core::{Extras, Pins, Seed};
use gyoji_landwars::bots;
use gyoji_scenario::{Mode, Setup, limits};
use gyoji_skirmish::Clock;

use crate::{
    arena::{self, Conditions, Connections, WholeMap},
    games::{self, Choice},
    logs,
    places::Places,
    players::{Lobby, PassEnv, Spec},
    report,
    roster::Roster,
    say::say,
    scenario::{self, Audience, Front, Staging},
    secrets,
    table::{
        self, Charter, CharterOf, Lineage, Money, Paused, Purse, Refereed, Sitting, SittingOf,
        Terms, TurnTime, trial,
    },
};

pub const USUAL_TURN_TIME: Duration = Duration::from_mins(10);

/// Play one game, as fast as its players answer, and write its signed log
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 played, 2 could not run, 3 paused, by a person or at the spending cap.

Examples:
  gyoji play landwars --out game.jsonl
  gyoji play landwars --seat model:openai/gpt-5 'exec:python3 bot.py' remote
  gyoji play landwars --roster roster.toml --turn-time 5m
  gyoji play skirmish --lockstep --seat 'exec:python3 -m gyoji run bot.py' bot:normal
  gyoji play examples/scenarios/six.en.yaml --browser --narrator model:openai/gpt-5
  gyoji play examples/scenarios/nine.en.yaml --table --seat human model:openai/gpt-5")]
pub struct Play {
    /// landwars, skirmish, or the path of a scenario
    game: Choice,
    /// The players, from seat 0 on: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND, remote or, in a
    /// scenario, human. Built-in bots take the seats that are left. With none named, you play a
    /// narrated scenario, unless standard input is no terminal
    #[arg(long = "seat", value_name = "SPEC", num_args = 1..)]
    seats: Vec<Spec>,
    /// A TOML file of players, with their names and options
    #[arg(long, value_name = "FILE", conflicts_with = "seats")]
    roster: Option<PathBuf>,
    /// Where to write the log, or - for standard output [default: GAME-XXXXXXXX.jsonl]
    #[arg(long, value_name = "LOG")]
    out: Option<PathBuf>,
    /// Overwrite the log if it exists
    #[arg(long)]
    force: bool,
    /// Make the seed from this text. For tests only: anyone who guesses it knows the dice
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    pass_env: PassEnv,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Scenarios")]
    direction: Direction,
    #[command(flatten)]
    front: Front,
    #[command(flatten, next_help_heading = "Skirmish")]
    conditions: Conditions,
    #[command(flatten)]
    whole_map: WholeMap,
    #[command(flatten)]
    connections: Connections,
}

#[derive(Args, Default, PartialEq)]
struct Direction {
    /// Who narrates: model:PROVIDER/MODEL, exec:COMMAND or remote [default: bot:narrator, a script]
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["roster", "table"])]
    narrator: Option<Spec>,
    /// How many proposals the narrator may make on a turn [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "table", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::TRIES)))]
    tries: Option<u32>,
    /// Have no narrator: each character is a seat, which knows only its own role
    #[arg(long)]
    table: bool,
}

/// These take the place of what a roster says.
#[derive(Args)]
pub struct Limits {
    /// How long players have for a turn, or in a scenario for an answer, such as 90s or 2h. In
    /// Skirmish, for a tick in lockstep [default: 10m, or 10s for programs in Skirmish]
    #[arg(long, value_name = "T")]
    turn_time: Option<TurnTime>,
    /// Pause the game once this much is spent, by the roster's prices
    #[arg(long, value_name = "AMOUNT")]
    spending_cap: Option<Money>,
}

impl Limits {
    /// `terms`, as changed by a roster and then by the command line.
    pub fn amend(&self, terms: Terms, roster: Option<&Roster>) -> Terms {
        let settings = roster.map(|roster| &roster.settings);
        let turn_time =
            self.turn_time.or_else(|| settings?.turn_time).map_or(terms.turn_time, |time| time.0);
        let spending_cap =
            self.spending_cap.or_else(|| settings?.spending_cap).or(terms.spending_cap);
        Terms { turn_time, spending_cap, ..terms }
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        let seed = secrets::seed(self.seed.as_deref())?;
        ensure!(
            matches!(self.game, Choice::Scenario(_))
                || (self.direction == Direction::default() && !self.front.is_browser()),
            "--narrator, --tries, --table and --browser are for scenarios"
        );
        self.game.check_skirmish_options(
            (&self.conditions, &self.whole_map, &self.connections)
                == (&Conditions::default(), &WholeMap::default(), &Connections::default()),
        )?;
        match &self.game {
            Choice::Landwars => self.landwars(seed),
            Choice::Skirmish => self.skirmish(seed),
            Choice::Scenario(path) => self.scenario(path, seed),
        }
    }

    fn log_path(&self, game: &str, seed: &Seed) -> PathBuf {
        self.out.clone().unwrap_or_else(|| format!("{game}-{:.8}.jsonl", seed.hash()).into())
    }

    fn landwars(&self, seed: Seed) -> Result<()> {
        let roster = self.roster(&Places::of_landwars())?;
        let path = self.log_path("landwars", &seed);
        if let Some(bots) = roster.bots().filter(|_| self.roster.is_none()) {
            let game = bots::record(bots, seed, Some(secrets::signing_key()?), Extras::default());
            return self.keep(&path, game.log());
        }
        let log = super::block_on(async {
            let (terms, purse, lobby) = self.prepare(&path, &roster, &seed)?;
            let mut players = lobby.admit_all(&roster.seats).await?;
            trial::greet(&mut players, &roster.briefing, terms.turn_time, &purse).await?;
            let Roster { seats, briefing, .. } = roster;
            let charter = Charter::new(
                seed,
                seats,
                briefing,
                Lineage::default(),
                terms,
                lobby.venue.clone(),
                purse.spent(),
            )?;
            let played =
                table::play(self.begin(&path, charter)?, &mut players, terms, &purse).await;
            played.inspect_err(|error| advise_resuming(&path, error))
        })?;
        print_verdict(&path, log.as_bytes(), self.json)
    }

    fn skirmish(&self, seed: Seed) -> Result<()> {
        let mut roster = self.roster(&Places::of_skirmish())?;
        self.conditions.give_races(&mut roster)?;
        let mut setup = self.conditions.setup(self.conditions.maps()?.swap_remove(0), &roster)?;
        Conditions::seat(&mut setup, &roster.seats, &seed);
        self.whole_map.lift_fog(&mut setup);
        self.connections.arrange(&mut setup, &mut roster)?;
        let terms =
            self.limits.amend(Terms::fast(Connections::usual_turn_time(&roster)), Some(&roster));
        let timing = self.connections.timing(&roster);
        let charter =
            arena::Charter::new(seed, roster.seats.clone(), &roster, setup, terms, timing)?;
        let path = self.log_path("skirmish", &seed);
        if charter.is_between_bots() {
            return self.keep(&path, &arena::between_bots(&charter)?.log);
        }
        let (_, purse, _) = self.prepare(&path, &roster, &seed)?;
        let played = super::block_on(arena::begin(&path, &charter, &purse, || {
            say(format!("Writing {}", path.display()));
            if charter.setup.clock == Clock::Realtime {
                say(
                    "The match runs in real time. With --lockstep, it goes as fast as the players answer.",
                );
            }
            self.make_room(&path)
        }));
        let played = played.inspect_err(|error| advise_resuming(&path, error))?;
        print_verdict(&path, played.log.as_bytes(), self.json)
    }

    fn scenario(&self, file: &Path, seed: Seed) -> Result<()> {
        let mode = if self.direction.table { Mode::Table } else { Mode::Narrated };
        let mut setup = Setup::new(scenario::load(file)?, mode);
        setup.tries = self.direction.tries.unwrap_or(setup.tries);
        gyoji_scenario::Play::new(setup.clone(), &seed.key(0)).map_err(|fault| anyhow!(fault))?;
        let roster = self.cast(&setup)?;
        ensure!(
            !self.front.is_browser() || roster.seats.iter().any(|seat| seat.player == Spec::Human),
            "--browser is for a person, but no seat is `human`"
        );
        let path = self.log_path("scenario", &seed);
        if roster.seats.iter().all(|seat| seat.player.is_bot()) {
            return self.keep(&path, &scenario::between_bots(setup, &roster.seats, seed)?);
        }
        super::block_on(async {
            let (terms, purse, lobby) = self.prepare(&path, &roster, &seed)?;
            let Roster { seats, briefing, .. } = roster;
            let staging = Staging::new(setup, &briefing);
            let mut players = lobby.admit_all(&seats).await?;
            scenario::greet(&mut players, &seats, &staging, terms.turn_time, &purse).await?;
            let mut audience = Audience::of(&seats, &staging.setup, &path, &self.front)?;
            let charter = CharterOf::new(
                seed,
                seats,
                briefing,
                staging,
                terms,
                lobby.venue.clone(),
                purse.spent(),
            )?;
            let played = scenario::play(
                self.begin(&path, charter)?,
                &mut players,
                &mut audience,
                terms,
                &purse,
            )
            .await;
            let log = played.inspect_err(|error| advise_resuming(&path, error))?;
            print_verdict(&path, log.as_bytes(), self.json)?;
            audience.part(&log).await
        })
    }

    fn cast(&self, setup: &Setup) -> Result<Roster> {
        let mut places = Places::of_scenario(setup);
        if self.front.is_browser() || (places.is_narrated && io::stdin().is_terminal()) {
            places.stand_ins[0] = Spec::Human;
        } else if places.is_narrated && self.seats.is_empty() && self.roster.is_none() {
            say(
                "Standard input is no terminal, so a bot plays. --seat human reads your moves from it.",
            );
        }
        self.roster(&places)
    }

    fn roster(&self, places: &Places) -> Result<Roster> {
        let roster = match &self.roster {
            Some(file) => Roster::load_at(file, places),
            None => Roster::of_players(self.seats.clone(), self.direction.narrator.clone(), places),
        };
        Ok(roster?.passing(&self.pass_env))
    }

    /// Saves a game between built-in bots. It cost nothing, so it has no journal and no transcript.
    fn keep(&self, path: &Path, log: &str) -> Result<()> {
        if logs::is_standard_stream(path) {
            let log = crate::json_output::printable_json(log);
            logs::check_verified(&log)?;
            return Ok(io::stdout().write_all(log.as_bytes())?);
        }
        logs::check_verified(log)?;
        Sitting::check_free(path, self.force)?;
        self.make_room(path)?;
        logs::write(path, log, false)?;
        print_verdict(path, log.as_bytes(), self.json)
    }

    fn make_room(&self, path: &Path) -> Result<()> {
        if self.force { Sitting::discard(path) } else { Ok(()) }
    }

    /// All that can be refused before any player is troubled.
    fn prepare(&self, path: &Path, roster: &Roster, seed: &Seed) -> Result<(Terms, Purse, Lobby)> {
        ensure!(
            !logs::is_standard_stream(path),
            "only a game between built-in bots can go to standard output: others need a file, to be resumed from"
        );
        Sitting::check_free(path, self.force)?;
        let terms = self.limits.amend(Terms::fast(USUAL_TURN_TIME), Some(roster));
        let purse = Purse::new(terms.spending_cap, Money::default(), &roster.seats)?;
        ensure!(
            terms.spending_cap != Some(Money::default()),
            "with a spending cap of 0, no game can begin"
        );
        Ok((terms, purse, Lobby::new(roster.venue(seed.hash().to_string()))))
    }

    fn begin<G: Refereed>(&self, path: &Path, charter: CharterOf<G>) -> Result<SittingOf<G>> {
        self.make_room(path)?;
        let sitting = SittingOf::begin(path, charter)?;
        say(format!("Writing {}", path.display()));
        Ok(sitting)
    }
}

pub fn advise_resuming(path: &Path, error: &anyhow::Error) {
    if !Sitting::journal_of(path).exists() {
        return;
    }
    let is_at_cap = matches!(error.downcast_ref(), Some(Paused::AtCap { .. }));
    let cap = if is_at_cap { " --spending-cap AMOUNT" } else { "" };
    say(format!("The game is saved. `gyoji resume {}{cap}` carries it on.", path.display()));
}

pub fn print_verdict(path: &Path, log: &[u8], json: bool) -> Result<()> {
    let verdict = games::check(log, &Pins::default()).verdict;
    Ok(report::print(&[(path.display().to_string(), &verdict)], json)?)
}
