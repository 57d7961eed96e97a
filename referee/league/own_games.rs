//! Checks that the games in a league's folder are its own, before it builds on them.

use anyhow::{Result, anyhow, bail, ensure};
use gyoji_core::{Pins, PlanFault, Plans, Seed, Verdict};
use gyoji_research::GameId;

use super::plan::{Draw, LeaguePlan};
use crate::{logs, play::GameConfig, players::Entrant, registry::registry};

impl LeaguePlan<'_> {
    /// Says whether the game can be rated, and which game it is. If the players have been changed,
    /// a game from before the plan can no longer be held to the roster.
    pub fn check_finished(
        &self,
        game: u32,
        plans: &Result<Plans, PlanFault>,
        is_amended: bool,
    ) -> Result<(bool, Option<GameId>)> {
        let log = self.folder.log(game);
        if !log.exists() && self.folder.is_aborted(game) {
            return self.book.note_begun(game).map(|()| (false, None));
        }
        let name = log.display();
        let file = logs::read(&log).map_err(|fault| anyhow!("{name}: {fault}"))?;
        let replay = registry().verify(&file, &Pins::default());
        let mut verdict = replay.verdict().clone();
        if let Some(problem) = verdict.problem.as_ref().filter(|_| !verdict.status.is_sound()) {
            let (status, why) = (verdict.status.name(), &problem.message);
            bail!(
                "{name} is {status}: {why}. Put the game's own log back, or remove this one, and the game will count as missing"
            );
        }
        if self.is_planned(game) {
            verdict.check_plan(Some(plans));
            let is_this_game = verdict
                .plan
                .is_some_and(|it| it.place.number == game && it.amended_after.is_some());
            ensure!(
                is_this_game && verdict.status.is_sound(),
                "{name} is not this league's game {game}"
            );
            self.book.note_begun(game)?;
        } else if let Some((seed, setup)) = replay.seed_and_setup().filter(|_| !is_amended) {
            let Verdict { game: played, rules, seats, .. } = &verdict;
            let (names, setup) =
                (seats.iter().map(|seat| &seat.name), (rules.unwrap_or_default(), setup));
            self.check_unplanned(game, played.unwrap_or_default(), seed, names, &setup)?;
        }
        Ok((replay.rated().is_ok(), replay.id()))
    }

    /// Checks that a journal is of the game that the league has in its place, and gives its seats
    /// as the roster now lists them.
    pub fn check_resumed(&self, game: u32, config: &GameConfig) -> Result<Vec<Entrant>> {
        if !self.is_planned(game) {
            let setup = config.rules()?.setup(&config.start).map_err(|fault| anyhow!(fault))?;
            let names = config.seats.iter().map(|seat| &seat.name);
            return self.check_unplanned(game, &config.game, config.seed, names, &setup);
        }
        let Draw { seats, planned, .. } = self.draw(game)?;
        ensure!(
            config.planned.as_ref().is_some_and(|own| own.place == planned.place),
            "{} is not this league's game {game}",
            self.folder.log(game).display()
        );
        Ok(seats)
    }

    /// The same for a game from before the plan. `setup` is as [`Rules::setup`](gyoji_games::Rules) gives it.
    fn check_unplanned<'n>(
        &self,
        game: u32,
        played: &str,
        seed: Seed,
        names: impl Iterator<Item = &'n String>,
        setup: &(i64, String),
    ) -> Result<Vec<Entrant>> {
        let rules = self.variant.rules();
        let difference = match self.unplanned_game(game, seed)? {
            _ if played != rules.info().name => "it is of other rules",
            None => "its seed differs",
            Some((_, start)) if rules.setup(&start).as_ref() != Ok(setup) => "its board differs",
            Some((seats, _)) if names.eq(seats.iter().map(|it| &it.name)) => return Ok(seats),
            Some(_) => "its players differ",
        };
        bail!("{} is not this league's game: {difference}", self.folder.log(game).display())
    }
}
