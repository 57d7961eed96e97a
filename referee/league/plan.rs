//! A league's plan: which numbers it has, and the secret, the seats and the conditions of each.

use std::{collections::BTreeSet, ops::RangeInclusive};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{
    Conditions, Document, LeaguePart, Place, Plan, Planned, PlannedGame, Roles, RotationSecret,
    Seal, Sealing, Seed, SignedDocument, cast,
};
use rayon::prelude::*;

use super::folder::Folder;
use crate::{
    plan::{PLAN_LEDGER, PlanBook, planned_players},
    players::Entrant,
    roster::Roster,
    say::say,
    schedule::{Dealing, Schedule},
    seal::Sealer,
    secrets,
    variant::{Fixture, Variant},
};

/// Their names have four digits, and sort in the order of play.
pub const GAMES_MAX: u32 = 9999;

pub struct LeaguePlan<'a> {
    pub variant: &'a dyn Variant,
    pub schedule: Box<dyn Schedule>,
    pub roster: Roster,
    pub folder: Folder,
    pub sealer: Option<Sealer>,
    pub book: PlanBook,
    /// `None` until the first document is signed.
    plan: Option<Plan>,
    secret: Seed,
    pub is_seeded: bool,
    /// The games from 1 to this were begun by a release that made no plans.
    unplanned: u32,
    /// What that release drew their seating, or their shared seeds, from.
    unplanned_secret: Option<Seed>,
}

/// What the next document must do, for the plan to agree with the command.
pub struct Change {
    cancels: Vec<u32>,
    adds: RangeInclusive<u32>,
    origin: u32,
}

impl Change {
    pub fn games_added(&self) -> u32 {
        self.adds.clone().count() as u32
    }
}

/// One game, ready to begin.
pub struct Draw {
    pub seats: Vec<Entrant>,
    pub planned: Planned,
    pub start: serde_json::Value,
    /// Set if its deal is played from each seat: how many games that takes.
    pub legs: Option<u32>,
}

impl<'a> LeaguePlan<'a> {
    /// `seed` is the text that a new plan's secrets are made from, if they are not to be random.
    pub fn open(
        variant: &'a dyn Variant,
        roster: Roster,
        folder: Folder,
        seed: Option<&str>,
        unplanned_secret: Option<Seed>,
    ) -> Result<Self> {
        let book = PlanBook::open(&folder.path)?;
        let (plan, secret) = book.current()?.unzip();
        ensure!(
            plan.is_some() || !book.has_any(),
            "the league in {} has lost {PLAN_LEDGER}, which holds its plan's secrets: put it back, or name another folder",
            folder.path.display()
        );
        // Under another key, every game that is left would be invalid, and could not be played again.
        if let Some(plan) = &plan {
            ensure!(
                plan.first().signer == secrets::signing_key()?.signer(),
                "the league's plan was signed by the key {}, and needs that key to go on (GYOJI_DATA_DIR names its folder)",
                plan.first().signer
            );
        }
        if seed.zip(secret).is_some_and(|(text, secret)| Seed::from_text(text) != secret) {
            say("The league's plan has fixed its secrets already, so --seed has no effect");
        }
        let sealer =
            roster.settings.seal.as_ref().map(|it| it.resolve(&roster.folder, Sealing::Plan));
        let first = plan.as_ref().and_then(|plan| plan.first().listed());
        let league = Self {
            variant,
            schedule: variant.schedule(&roster)?,
            sealer: sealer.transpose()?,
            secret: secret.map_or_else(|| secrets::seed(seed), Ok)?,
            is_seeded: plan.as_ref().map_or(seed.is_some(), |plan| plan.first().seeded),
            unplanned: first.map_or_else(|| folder.last_game(), |listed| listed.start() - 1),
            roster,
            folder,
            book,
            plan,
            unplanned_secret,
        };
        for game in league.listed().filter(|&game| league.folder.has_journal(game)) {
            league.book.note_begun(game)?;
        }
        Ok(league)
    }

    fn listed(&self) -> impl Iterator<Item = u32> {
        let documents = self.plan.iter().flat_map(Plan::documents);
        documents.filter_map(|(_, signed)| signed.document.listed()).flatten()
    }

    pub fn cancelled(&self) -> BTreeSet<u32> {
        self.plan.iter().flat_map(Plan::cancelled).collect()
    }

    /// The league's games in order, played or not, less those that were cancelled.
    pub fn numbers(&self) -> Vec<u32> {
        let cancelled = self.cancelled();
        (1..=self.unplanned).chain(self.listed()).filter(|game| !cancelled.contains(game)).collect()
    }

    /// The highest number that it has, cancelled or not.
    pub fn last(&self) -> u32 {
        self.plan.as_ref().map_or(self.unplanned, Plan::last_listed)
    }

    pub fn is_planned(&self, game: u32) -> bool {
        game > self.unplanned
    }

    /// A game that has had a log and lost it, or lost its journal, is not played again.
    pub fn can_be_played(&self, game: u32) -> bool {
        self.is_yet_to_begin(game) || self.folder.has_journal(game)
    }

    /// A game that begins just now has its journal by the time that this is false. So this is asked first.
    fn is_yet_to_begin(&self, game: u32) -> bool {
        self.is_planned(game) && !self.book.has_begun(game) && !self.folder.has(game)
    }

    pub fn seals_turns(&self) -> bool {
        self.sealer.as_ref().is_some_and(|sealer| sealer.what == Sealing::Turns)
    }

    /// What must be signed for the league to have `games` games with this roster, if anything.
    /// Games are cancelled only if `may_cancel`.
    pub fn change(&self, games: u32, may_cancel: bool) -> Result<Option<Change>> {
        let players = planned_players(self.roster.everyone());
        let seal = self.sealer.as_ref().map(|sealer| (sealer.what, &sealer.services));
        let difference = |document: &Document| {
            let planned_seal = document.seal.as_ref().map(|terms| (terms.what, &terms.services));
            let other_seal = (planned_seal != seal).then_some("another [seal], or none");
            (document.players != players).then_some("other players").or(other_seal)
        };
        let (mut cancels, mut kept) = (Vec::new(), 0);
        for game in self.numbers() {
            let lister = self.plan.as_ref().and_then(|plan| plan.lister(game));
            let open =
                lister.filter(|_| self.can_be_played(game)).map(|(_, signed)| &signed.document);
            match open.map(difference) {
                Some(Some(what)) if !may_cancel && kept < games => bail!(
                    "game {game} was planned with {what}: keep to that, name another folder, or add --amend to cancel the games that are left and plan new ones"
                ),
                Some(what) if may_cancel && (what.is_some() || kept >= games) => cancels.push(game),
                _ => kept += 1,
            }
        }
        let latest = self.plan.as_ref().map(|plan| plan.latest().1);
        let mut first = self.last() + 1;
        let mut origin = latest.and_then(|it| it.league.as_ref()).map_or(1, |league| league.origin);
        // New players, or a gap, would spoil a round that is under way, so the rounds begin again.
        let has_gap = !cancels.is_empty() || self.cancelled().iter().any(|&game| game >= origin);
        if kept < games && (has_gap || latest.is_some_and(|it| it.players != players)) {
            first = (first - 1).next_multiple_of(self.schedule.legs()) + 1;
            origin = first;
        }
        let adds = first..=first + games.saturating_sub(kept) - 1;
        ensure!(
            *adds.end() <= GAMES_MAX,
            "that would take the league past game {GAMES_MAX}, its limit"
        );
        if let Some(taken) = adds.clone().find(|&game| self.folder.has(game)) {
            bail!("{} is not this league's game: move it aside", self.folder.log(taken).display());
        }
        Ok((!adds.is_empty() || !cancels.is_empty()).then_some(Change { cancels, adds, origin }))
    }

    /// Signs the change, if there is one, and seals what is still to be sealed.
    pub async fn settle(&mut self, change: Option<Change>) -> Result<()> {
        if let Some(change) = change {
            self.book.sign(self.document(change)?, self.secret, self.sealer.as_ref()).await?;
        }
        self.book.seal(self.sealer.as_ref()).await?;
        self.plan = self.book.current()?.map(|(plan, _)| plan);
        Ok(())
    }

    /// Refuses seals that could not be made, before anything is paid for or signed.
    pub fn check_sealable(&self, games: u32) -> Result<()> {
        let Some(sealer) = self.sealer.as_ref().filter(|_| self.seals_turns()) else {
            return Ok(());
        };
        let rules = self.variant.rules();
        ensure!(
            !rules.is_real_time(),
            "the turns of {} have no dice of their own to seal: in [seal], set what = \"plan\"",
            rules.info().title
        );
        let turns = self.variant.practice(&self.roster)?.turns_max()?;
        sealer.check_quota(1 + u64::from(games) * u64::from(turns))
    }

    fn document(&self, Change { cancels, adds, origin }: Change) -> Result<Document> {
        let seated = adds.clone().into_par_iter().map(|game| {
            let seats = self.schedule.seating((game - origin) as usize);
            let seats = seats.map(|seats| Vec::from_iter(seats.into_iter().map(|at| at as u32)));
            let start = self.start(game, self.secret_of(game, &adds), origin, seats.as_deref())?;
            Ok((game, self.conditions(&start)?, seats))
        });
        let seated = seated.collect::<Result<Vec<_>>>()?;
        let conditions = BTreeSet::from_iter(seated.iter().map(|&(_, conditions, _)| conditions));
        let conditions = Vec::from_iter(conditions);
        let is_secret = seated.iter().any(|(.., seats)| seats.is_none());
        let games = seated.into_iter().map(|(game, own, seats)| PlannedGame {
            secret: self.secret_of(game, &adds).hash(),
            seats,
            conditions: conditions.partition_point(|other| *other < own) as u32,
        });
        let league = LeaguePart {
            first: *adds.start(),
            games: games.collect(),
            cancels,
            seating: self.schedule.name().into(),
            origin,
            roles: is_secret.then(|| Roles { secrets: self.rotations(&adds, origin) }),
        };
        let played = self.numbers().into_iter().filter(|&game| self.folder.is_over(game)).count();
        let name = self.variant.rules().info().name;
        Ok(Document {
            seeded: self.is_seeded,
            players: planned_players(self.roster.everyone()),
            conditions,
            league: Some(league),
            ..PlanBook::blank(self.plan.as_ref(), self.secret, name, played as u32)?
        })
    }

    /// A secret for each rotation that these games are in, or for the part of it that they are.
    fn rotations(&self, games: &RangeInclusive<u32>, origin: u32) -> Vec<RotationSecret> {
        let round = self.schedule.round();
        let start_of = |game: u32| game - (game - origin) % round;
        let mut firsts = Vec::from_iter(
            games.clone().filter(|&game| game == *games.start() || game == start_of(game)),
        );
        // A rotation that began before there were plans goes on evenly, so its secret is needed too.
        if self.plan.is_none() && start_of(*games.start()) < *games.start() {
            firsts.insert(0, start_of(*games.start()));
        }
        let lasts = firsts.iter().skip(1).map(|next| next - 1).chain([*games.end()]);
        let part = |(&first, last)| RotationSecret {
            first,
            last,
            hash: self.rotation_secret(first).hash(),
        };
        firsts.iter().zip(lasts).map(part).collect()
    }

    fn rotation_secret(&self, first: u32) -> Seed {
        match self.unplanned_secret {
            Some(secret) if !self.is_planned(first) => secret,
            // So one text gives one league, whether it is played at once or lengthened.
            _ if self.is_seeded => self.secret.derive("rotation"),
            _ => self.secret.derive(&format!("rotation from {first}")),
        }
    }

    /// How many games share this one's secret. `listed` are those of the document that lists it.
    ///
    /// A deal is shared only if one document lists all its games. Otherwise the first of them would
    /// be held back until the league was lengthened, which might be never.
    fn legs_of(&self, game: u32, listed: &RangeInclusive<u32>) -> u32 {
        let legs = self.schedule.legs();
        let first = game - (game - 1) % legs;
        let is_whole = listed.contains(&first) && listed.contains(&(first + legs - 1));
        if is_whole || self.schedule.dealing() != Dealing::FromEachSeat { legs } else { 1 }
    }

    fn secret_of(&self, game: u32, listed: &RangeInclusive<u32>) -> Seed {
        let legs = self.legs_of(game, listed);
        if legs == 1 {
            return self.secret.derive(&format!("game {game}"));
        }
        let tie = (game - 1) / legs;
        let earlier = self.unplanned_secret.filter(|_| !self.is_planned(tie * legs + 1));
        earlier.unwrap_or(self.secret).derive(&format!("leg {tie}"))
    }

    fn entrants(&self, seats: &[u32]) -> Vec<Entrant> {
        let everyone = Vec::from_iter(self.roster.everyone());
        seats.iter().map(|&player| everyone[player as usize].clone()).collect()
    }

    /// It is settled before any round, and before a secret seating, so neither can bear on it.
    fn start(
        &self,
        game: u32,
        seed: Seed,
        origin: u32,
        seats: Option<&[u32]>,
    ) -> Result<serde_json::Value> {
        let seats = &seats.map(|seats| self.entrants(seats)).unwrap_or_default();
        let round = ((game - origin) / self.schedule.round()) as usize;
        self.variant.start(&Fixture { roster: &self.roster, seats, seed, round })
    }

    fn conditions(&self, start: &serde_json::Value) -> Result<Conditions> {
        self.variant
            .rules()
            .conditions(start, &self.roster.briefing)
            .map_err(|fault| anyhow!(fault))
    }

    pub fn draw(&self, game: u32) -> Result<Draw> {
        let plan = self.plan.as_ref().context("the league has no plan")?;
        let (digest, SignedDocument { document, seal, .. }) =
            plan.lister(game).context("the plan has no such game")?;
        let (listed, league) = document
            .game(game)
            .zip(document.league.as_ref())
            .context("the plan is not a league's")?;
        let games = &document.listed().context("the plan has no such game")?;
        let planned = Planned {
            place: Place { digest: plan.digest(), document: digest, number: game },
            secret: self.secret_of(game, games),
            seal: seal.as_ref().map(|seal| Seal { proof: None, ..seal.clone() }),
        };
        let start = self.start(game, planned.secret, league.origin, listed.seats.as_deref())?;
        ensure!(
            self.conditions(&start)? == document.conditions[listed.conditions as usize]
                && planned.secret.hash() == listed.secret,
            "game {game} cannot be played as it was planned: name another folder"
        );
        let seats = listed.seats.clone().or_else(|| {
            let roles = self.schedule.roles(&planned.seed());
            plan.cast(game, &roles, &|part| Some(self.rotation_secret(part.first)))
        });
        Ok(Draw {
            seats: self.entrants(&seats.context("the plan does not seat the game")?),
            planned,
            start,
            legs: Some(self.legs_of(game, games))
                .filter(|&legs| legs > 1 && self.schedule.dealing() == Dealing::FromEachSeat),
        })
    }

    /// The seats and the start that a game from before the plan must have, or `None` if its seed is
    /// not the league's.
    pub fn unplanned_game(
        &self,
        game: u32,
        seed: Seed,
    ) -> Result<Option<(Vec<Entrant>, serde_json::Value)>> {
        if self.schedule.legs() > 1 && seed != self.secret_of(game, &(1..=self.unplanned)) {
            return Ok(None);
        }
        let (at, round) = (game as usize - 1, self.schedule.round() as usize);
        let public =
            self.schedule.seating(at).map(|seats| seats.into_iter().map(|at| at as u32).collect());
        let secrets = [(at - at % round, self.rotation_secret(game))];
        let seats = public.or_else(|| cast(&self.schedule.roles(&seed), round, at, &secrets));
        let (roster, seats) = (&self.roster, &self.entrants(&seats.unwrap_or_default()));
        let start = self.variant.start(&Fixture { roster, seats, seed, round: at / round })?;
        Ok(Some((seats.clone(), start)))
    }

    /// Publishes the secret of each rotation that has no game left to play.
    pub fn reveal_finished_rotations(&self) -> Result<()> {
        self.reveal(|_| true)
    }

    pub fn reveal_rotation_of(&self, game: u32) -> Result<()> {
        self.reveal(|part| (part.first..=part.last).contains(&game))
    }

    fn reveal(&self, is_wanted: impl Fn(&&RotationSecret) -> bool) -> Result<()> {
        let leagues = self
            .plan
            .iter()
            .flat_map(Plan::documents)
            .filter_map(|(_, it)| it.document.league.as_ref());
        let parts =
            leagues.filter_map(|league| league.roles.as_ref()).flat_map(|roles| &roles.secrets);
        let cancelled = self.cancelled();
        let is_open = |game| {
            (!cancelled.contains(&game) && self.is_yet_to_begin(game))
                || self.folder.has_journal(game)
        };
        let is_over = |&&RotationSecret { first, last, .. }: &&RotationSecret| {
            // An earlier release drew all its rotations from one secret.
            let from = if self.is_planned(first) { first } else { 1 };
            !(from..=last).any(is_open)
        };
        let over = parts.filter(is_wanted).filter(is_over);
        self.book.reveal(over.map(|part| self.rotation_secret(part.first)).collect())
    }
}
