//! What a delivered log shows: who won, who answered, and whether it is the match that was set.

use std::{fs, sync::LazyLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{Digest, Game as Rules, Pins, Replay, Seed, Signer, Status, replay};
use gyoji_landwars::{LandWars, TURNS};
use gyoji_scenario::{Absence, Mode, Play};
use gyoji_skirmish::{Lapse, Map, Match, Pass, Slot};

use crate::{
    games::{Game, WEREWOLF},
    job::Job,
};

/// What a verified log shows.
pub struct Ruling {
    pub digest: Digest,
    pub signer: Option<Signer>,
    pub summary: String,
    pub seats: Vec<Showing>,
    seed_hash: Digest,
    setup: Setup,
}

pub struct Showing {
    pub name: String,
    /// From 1. Seats that share a result share a place.
    pub place: u32,
    pub asked: u32,
    pub missed: u32,
    /// It was asked, and never gave any answer, usable or not.
    pub is_silent: bool,
}

enum Setup {
    Skirmish(gyoji_skirmish::Setup),
    Landwars(gyoji_landwars::Setup),
    Werewolf(Box<gyoji_scenario::Setup>),
}

static WEREWOLF_SETUP: LazyLock<Result<gyoji_scenario::Setup>> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::with_suffix(".yaml")?;
    fs::write(&file, WEREWOLF)?;
    Ok(gyoji_scenario::Setup::new(gyoji::load_scenario(file.path())?, Mode::Table))
});

impl Game {
    /// Fails unless the log is a verified one of this game. A bot that stops answering simply loses,
    /// so a game counts even if it would not qualify in a season.
    pub fn rule_on(self, log: &[u8]) -> Result<Ruling> {
        let pins = Pins::default();
        match self {
            Self::Skirmish => {
                ruling(&replay::<Match>(log, &pins), Setup::Skirmish, |game, seat| {
                    let outcome = game.ending()?;
                    let has_lost = outcome.winner.is_some_and(|winner| winner as usize != seat);
                    let lapses = &game.conduct(*Slot::BOTH.get(seat)?).lapses;
                    let unanswered = [Pass::Late, Pass::Missing]
                        .into_iter()
                        .filter_map(|why| Some(lapses.get(&Lapse::Passed(why))?.count));
                    Some([
                        1 + u32::from(has_lost),
                        outcome.ticks,
                        outcome.passes[seat],
                        unanswered.sum(),
                    ])
                })
            }
            Self::Landwars => {
                let replay = replay::<LandWars>(log, &pins);
                let outcome = gyoji_landwars::Story::new(&replay).and_then(|story| story.outcome);
                ruling(&replay, Setup::Landwars, |_, seat| {
                    let outcome = outcome.as_ref()?;
                    let place =
                        outcome.standings.iter().position(|row| row.seat.index() == seat)?;
                    let unanswered = replay.turns.iter().filter(|turn| {
                        use gyoji_landwars::{
                            Absence::{Missing, Unavailable},
                            Input::Fallback,
                        };
                        matches!(turn.inputs.0[seat], Fallback(Missing | Unavailable))
                    });
                    Some([
                        1 + place as u32,
                        TURNS,
                        TURNS - outcome.authored.0[seat],
                        unanswered.count() as u32,
                    ])
                })
            }
            Self::Werewolf => {
                let replay = replay::<Play>(log, &pins);
                ruling(
                    &replay,
                    |setup| Setup::Werewolf(setup.into()),
                    |game, seat| {
                        let (who, winners) =
                            (game.scenario().members().get(seat)?, &game.ending()?.winners);
                        let moves = replay.turns.iter().flat_map(|turn| &turn.inputs.moves);
                        let own = moves.filter(|one| one.who == *who);
                        let missed = own.clone().filter(|one| one.fallback.is_some()).count();
                        let unanswered = own.clone().filter(|one| {
                            matches!(one.fallback, Some(Absence::Missing | Absence::Unavailable))
                        });
                        let has_lost = !winners.is_empty() && !winners.contains(who);
                        Some([
                            1 + u32::from(has_lost),
                            own.count() as u32,
                            missed as u32,
                            unanswered.count() as u32,
                        ])
                    },
                )
            }
        }
    }
}

/// `showing` gives a seat's place, its questions, those that got no usable answer, and those that got none.
fn ruling<G: Rules<Setup: Clone>>(
    replay: &Replay<G>,
    setup: impl Fn(G::Setup) -> Setup,
    showing: impl Fn(&G, usize) -> Option<[u32; 4]>,
) -> Result<Ruling> {
    let verdict = &replay.verdict;
    let (Status::Verified, Some(header), Some(game), Some(digest)) =
        (verdict.status, replay.header(), replay.finished(), verdict.digest)
    else {
        let why = verdict.problem.as_ref().map_or("it has no end", |problem| &problem.message);
        bail!("the log is {}: {why}", verdict.status.name());
    };
    let seats = header.seats.iter().enumerate().map(|(seat, player)| {
        let [place, asked, missed, unanswered] = showing(game, seat)?;
        let is_silent = asked > 0 && unanswered == asked;
        Some(Showing { name: player.name.clone(), place, asked, missed, is_silent })
    });
    Ok(Ruling {
        digest,
        signer: verdict.signer,
        summary: verdict.summary.clone().unwrap_or_default(),
        seats: seats.collect::<Option<_>>().context("the log's result leaves out a seat")?,
        seed_hash: header.seed_hash,
        setup: setup(header.setup.clone()),
    })
}

impl Ruling {
    pub fn places(&self) -> Vec<u32> {
        self.seats.iter().map(|seat| seat.place).collect()
    }

    /// A sound log of some other match must not count for this one.
    pub fn check_is_of(&self, job: &Job) -> Result<()> {
        ensure!(self.seed_hash == Seed::from_text(&job.seed).hash(), "the log has another seed");
        let names = self.seats.iter().map(|seat| &seat.name);
        ensure!(names.eq(job.seats.iter().map(|seat| &seat.name)), "the log has other players");
        let is_as_set = match &self.setup {
            Setup::Skirmish(setup) => {
                let map = Map::built_in().find(|map| map.name == job.map).context("no such map")?;
                let race = |seat: usize| job.seats[seat].player.program()?.race;
                let races = [0, 1].map(|seat| race(seat).unwrap_or(setup.slots[seat].race));
                let usual = gyoji_skirmish::Setup::new(map, races);
                *setup == gyoji_skirmish::Setup { limit_ms: job.time_limit_ms, ..usual }
            }
            Setup::Landwars(setup) => *setup == gyoji_landwars::Setup::default(),
            Setup::Werewolf(setup) => {
                **setup == *WEREWOLF_SETUP.as_ref().map_err(|it| anyhow!("{it}"))?
            }
        };
        ensure!(is_as_set, "the log has other conditions");
        Ok(())
    }
}
