//! One game, refereed for another program such as the ladder, which gets data back and not words.

use std::{ffi::OsString, path::Path};

use anyhow::{Result, anyhow};
use clap::{Args, FromArgMatches};
use gyoji_core::Seed;
use gyoji_games::{Replayed, Rules};

use crate::{
    budget::Budget,
    commands::{self, play::Play},
    games::{self, Verb},
    logs,
    money::Spending,
    play::{Event, GameContext, GameRun, Presenter},
    players::{Lobby, dismiss},
    roster::Roster,
    variant::{Fixture, Variant},
};

/// So many remarks are kept on each seat.
const REMARKS_MAX: usize = 40;

pub struct HostedGame {
    play: Play,
    variant: Box<dyn Variant>,
    roster: Roster,
    seed: Seed,
}

impl HostedGame {
    /// `words` are the game and its options, as `gyoji play` takes them. `seats` is as in a roster.
    pub fn new(words: &[String], seed: Seed, seats: serde_json::Value) -> Result<Self> {
        let command =
            commands::with_games(Verb::Play, Play::augment_args(clap::Command::new("play")));
        let options =
            command.no_binary_name(true).try_get_matches_from(words.iter().map(OsString::from))?;
        let play = Play::from_arg_matches(&options)?;
        let variant = play.variant(&options)?;
        let roster = Roster::of_json(seats, &variant.places())?;
        Ok(Self { play, variant, roster, seed })
    }

    /// Whether `gyoji play` could take a word for a game of these rules. No file is read.
    pub fn is_named_by(rules: &dyn Rules, word: &str) -> bool {
        let mut games = games::all().filter(|game| game.rules().info().name == rules.info().name);
        games.any(|game| game.is_named_by(word.as_ref()))
    }

    pub fn seats(&self) -> usize {
        self.roster.seats.len()
    }

    /// The game's own [`Start`](gyoji_core::Playable::Start).
    pub fn start(&self) -> Result<serde_json::Value> {
        let (roster, seed) = (&self.roster, self.seed);
        self.variant.start(&Fixture { roster, seats: &roster.seats, seed, round: 0 })
    }

    /// What a verified log has other than this game would, if anything. It may have been played
    /// before an upgrade, and so under an earlier edition.
    pub fn difference(mut self, replay: &dyn Replayed) -> Result<Option<&'static str>> {
        let difference = self.difference_in_edition(replay)?;
        for edition in 0..self.variant.earlier_briefings().len() {
            self.roster.earlier_edition = Some(edition);
            if self.difference_in_edition(replay)?.is_none() {
                return Ok(None);
            }
        }
        Ok(difference)
    }

    fn difference_in_edition(&self, replay: &dyn Replayed) -> Result<Option<&'static str>> {
        let (roster, seed, verdict) = (&self.roster, self.seed, replay.verdict());
        let start = self.start()?;
        let (version, setup) =
            self.variant.rules().setup(&start).map_err(|fault| anyhow!(fault))?;
        let (found_seed, found_setup) = replay.seed_and_setup().unzip();
        let names = verdict.seats.iter().map(|seat| &seat.name);
        Ok(if found_seed != Some(seed) {
            Some("another seed")
        } else if !names.eq(roster.seats.iter().map(|seat| &seat.name)) {
            Some("other players")
        } else {
            let own = (Some(self.variant.rules().info().name), Some(version), Some(setup));
            ((verdict.game, verdict.rules, found_setup) != own).then_some("other conditions")
        })
    }

    /// Writes the log, and gives by seat what the referee remarked of its answers.
    pub fn play(&self, log: &Path) -> Result<Vec<Vec<String>>> {
        self.variant.abort_at_start(&self.seed, self.seats()).map_or(Ok(()), Err)?;
        let config = self.play.config(&*self.variant, &self.roster, self.seed)?;
        let mut remarks = Remarks(vec![Vec::new(); config.seats.len()]);
        if config.is_between_bots() {
            return logs::write(log, &config.play_bots()?, false).map(|()| remarks.0);
        }
        let (terms, budget) =
            (config.terms, &Budget::new(config.terms.spending_cap, Spending::default()));
        let lobby = &Lobby::new(config.venue.clone(), self.variant.rules().is_real_time());
        commands::block_on(async {
            let mut seated = lobby.seat(&self.roster.seats, Vec::new()).await?;
            let players = &mut seated;
            let context = GameContext {
                players,
                lobby,
                terms,
                budget,
                ledger: None,
                presenter: &mut remarks,
            };
            GameRun::new(log, config)?.play(context).await?;
            dismiss(seated).await;
            Ok(())
        })?;
        Ok(remarks.0)
    }
}

struct Remarks(Vec<Vec<String>>);

impl Presenter for Remarks {
    fn progress(&mut self, _: &str) {}

    fn show(&mut self, seat: usize, _: &str, event: Event<'_>) {
        if self.0[seat].len() < REMARKS_MAX {
            self.0[seat].push(event.words());
        }
    }
}
