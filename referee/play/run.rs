//! One game, from its start or its journal to its verified log.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::{Context, Result};
use gyoji_games::{Aborted, Replayed, State, TurnState};

use super::{
    GameConfig, GameContext, entry::Entry, journal::Journal, real_time::Match, seals::GameSeals,
    turns::Turns,
};
use crate::{
    aborts,
    budget::{Account, Budget, ChargeBook},
    logs,
    money::{Money, Spending, Spent},
    players::{Cause, Entrant, announce_ending},
    say::say,
    terms::Terms,
};

pub struct GameRun {
    pub config: GameConfig,
    /// Those of the config, or the latest that took their place.
    pub terms: Terms,
    /// Whether a new game replaces one that is at its path.
    pub overwrite: bool,
    /// The seats whose players are known to have changed.
    changed: BTreeSet<usize>,
    /// The seats whose models are gone.
    vacated: BTreeSet<usize>,
    journal: Journal,
    game: Game,
}

enum Game {
    Turns(Turns),
    RealTime(Match),
}

pub struct Finished {
    pub log: String,
    pub replay: Box<dyn Replayed>,
    pub cost: Money,
}

/// Plays a league's game between built-in bots, and writes its log.
pub fn play_bots(path: &Path, config: &GameConfig) -> Result<Finished> {
    let log = config.play_bots()?;
    let replay = logs::check_verified(&log)?;
    GameSeals::of(config, path)?
        .map_or(Ok(()), |seals| seals.enter_end(replay.verdict().digest))?;
    logs::write(path, &log, false)?;
    Ok(Finished { log, replay, cost: Money::ZERO })
}

impl GameRun {
    /// A new game. Nothing is written until it begins.
    pub fn new(log: &Path, config: GameConfig) -> Result<Self> {
        Self::at_start(Journal::new(log, &config)?, config)
    }

    pub fn resume(log: &Path) -> Result<Self> {
        let (journal, config, entries) = Journal::open(log)?;
        let mut run = Self::at_start(journal, config)?;
        let applied = entries.into_iter().try_for_each(|entry| run.apply(entry));
        // A kill may have come just after the turn that aborted the game.
        applied
            .map_err(|error| run.state().and_then(TurnState::aborted).map_or(error, Into::into))?;
        logs::check_sound(run.log())?;
        logs::check_is_start_of(log, run.log())?;
        // This also shows that the disk has room, before anything more is paid for.
        if let Game::Turns(turns) = &run.game {
            turns.save(&run.journal)?;
        }
        Ok(run)
    }

    fn at_start(journal: Journal, config: GameConfig) -> Result<Self> {
        let seats = config.seats.len();
        let game = match config.start_game()? {
            State::Turns(state) => Game::Turns(Turns::new(state, &config)?),
            State::RealTime { live, log } => Game::RealTime(Match::new(live, log, seats)),
        };
        let (terms, changed, vacated) = (config.terms, BTreeSet::new(), BTreeSet::new());
        Ok(Self { config, terms, overwrite: false, changed, vacated, journal, game })
    }

    fn log(&self) -> &str {
        match &self.game {
            Game::Turns(turns) => turns.state.log(),
            Game::RealTime(real_time) => real_time.log(),
        }
    }

    /// `None` in real time.
    pub fn state(&self) -> Option<&dyn TurnState> {
        if let Game::Turns(turns) = &self.game { Some(&*turns.state) } else { None }
    }

    /// By turn, counted from 0, why the last player that gave no reply gave none.
    pub fn silences(&self) -> BTreeMap<u32, Cause> {
        if let Game::Turns(turns) = &self.game { turns.silences.clone() } else { BTreeMap::new() }
    }

    /// What the game has cost, with what was spent before it as far as its journal knows.
    pub fn spending(&self) -> Spending {
        let own = self.journal.spending();
        Spending { spent: own.spent + Spent::known(self.config.spent), ..own }
    }

    /// For requests that are charged to this game.
    pub fn account<'a>(&'a self, budget: &'a Budget) -> Account<'a> {
        Account { budget, book: Some(&self.journal) }
    }

    /// Puts a new game on the disk, which otherwise happens once it is played.
    pub fn begin(&self) -> Result<()> {
        self.journal.begin(self.log(), self.overwrite)
    }

    /// The seats as a roster now lists them. An address, a key or a price may be mended, but what the
    /// header says of a player stays true until the game ends, unless its model is gone.
    pub fn seats_among<'a>(
        &self,
        listed: impl IntoIterator<Item = &'a Entrant>,
    ) -> Result<Vec<Entrant>> {
        let listed = Vec::from_iter(listed);
        let present = |(seat, seated): (usize, &Entrant)| {
            let name = &seated.name;
            let entry = listed.iter().find(|entry| entry.name == *name);
            let &entry = entry
                .with_context(|| format!("\"{name}\" holds a seat, but is not in the roster"))?;
            let may_sit =
                self.vacated.contains(&seat) || entry.description() == seated.description();
            if may_sit && entry.kind == seated.kind {
                return Ok(entry.clone());
            }
            say(format!("{name} ends this game as it began it, since the header describes it"));
            Ok(seated.clone())
        };
        self.config.seats.iter().enumerate().map(present).collect()
    }

    /// Records and announces which of the seats' players, as they are now, are not those that began
    /// the game. It is still played to its end, since a mended program may be the only way to finish.
    pub fn note_changes(&mut self, players: &[Entrant], folder: &Path) -> Result<()> {
        let mut seats = Vec::new();
        for (seat, (before, entrant)) in self.config.seats.iter().zip(players).enumerate() {
            if let Some(change) = entrant.change_since(before, folder)? {
                say(format!(
                    "{} is not as it began this game: {change}. The log will say so, and the game \
                     will not be rated.",
                    entrant.name
                ));
                seats.push(seat);
            }
        }
        seats.retain(|seat| !self.changed.contains(seat));
        if seats.is_empty() { Ok(()) } else { self.record(Entry::Changed { seats }) }
    }

    fn record(&mut self, entry: Entry) -> Result<()> {
        self.journal.append(&entry)?;
        self.apply(entry)
    }

    fn apply(&mut self, entry: Entry) -> Result<()> {
        match &entry {
            Entry::Amended(terms) => self.terms = *terms,
            Entry::Changed { seats } => self.changed.extend(seats),
            Entry::Vacated { seat } => drop(self.vacated.insert(*seat)),
            _ => {}
        }
        match &mut self.game {
            Game::Turns(turns) => turns.apply(entry).map(drop),
            Game::RealTime(real_time) => real_time.catch_up(entry, &self.config.briefing),
        }
    }

    /// Plays to the end, and writes the log. After any error, the game can be resumed.
    pub async fn play(mut self, mut context: GameContext<'_>) -> Result<Finished> {
        if context.terms != self.terms {
            self.record(Entry::Amended(context.terms))?;
        }
        let Self { config, journal, overwrite, game, .. } = self;
        let seals = GameSeals::of(&config, &journal.log)?;
        let begin = |header: &str| {
            if journal.has_begun() { Ok(()) } else { journal.begin(header, overwrite) }
        };
        let played = match game {
            Game::Turns(turns) => {
                begin(turns.state.log())?;
                turns.play(&journal, seals.as_ref(), &mut context).await
            }
            Game::RealTime(real_time) => {
                real_time.play(&config, &journal, &mut context, begin).await
            }
        };
        // Also for a game that has only stopped, whose files its user may remove.
        let entered = context.ledger.map_or(Ok(()), |ledger| ledger.write(journal.total()));
        let aborted = played.as_ref().err().and_then(|error| error.downcast_ref::<Aborted>());
        if let Some(aborted) = aborted.filter(|_| entered.is_ok()) {
            config
                .planned
                .iter()
                .try_for_each(|it| aborts::record(&journal.log, it.place, aborted))?;
            // It would only fail again. Its log stays as it was last saved.
            journal.remove()?;
        }
        let log = played?;
        entered?;
        // The journal is the only other copy of the game, so it is removed last.
        let replay = logs::check_verified(&log)?;
        seals.map_or(Ok(()), |seals| seals.enter_end(replay.verdict().digest))?;
        logs::write(&journal.log, &log, true)?;
        journal.remove()?;
        // In real time no player has such a connection: each was told through its link.
        announce_ending(context.players, &*replay).await;
        Ok(Finished { log, replay, cost: journal.spending().spent.cost })
    }
}
