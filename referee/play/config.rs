//! All that is settled before a game's first turn. It is the first line of the game's journal.

use std::{collections::BTreeMap, time::SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{Instructions, Meta, Planned, Player, Salt, Seed, Signer};
use gyoji_games::{RawOpening, Rules, State};
use gyoji_research::scores::LEGS_NOTE;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    clock,
    money::Money,
    players::{Entrant, Venue},
    registry::registry,
    seal::Sealer,
    secrets,
    terms::{Terms, Timing},
};

const VERSION: u32 = 2;

/// The aliases and defaults are for version 1, which had one form for turns and one for real time.
#[derive(Serialize, Deserialize)]
pub struct GameConfig {
    journal: u32,
    pub game: String,
    /// The version of its rules. A journal of version 1 has none, and goes to the entry that has rules 1.
    #[serde(default)]
    rules: Option<i64>,
    pub seed: Seed,
    salt: Option<Salt>,
    pub(super) signer: Signer,
    #[serde(with = "humantime_serde")]
    pub started: SystemTime,
    /// Its place in the timetable, if its season has one. It may have started later.
    #[serde(default, with = "humantime_serde", skip_serializing_if = "Option::is_none")]
    pub scheduled: Option<SystemTime>,
    pub seats: Vec<Entrant>,
    /// As in the header. Kept as it was worded, so that a later release rebuilds the same log.
    seat_notes: Vec<BTreeMap<String, String>>,
    pub briefing: String,
    /// The game's own [`Start`](gyoji_core::Playable::Start).
    #[serde(alias = "lineage", alias = "setup")]
    pub start: Value,
    pub terms: Terms,
    /// Used only in real time.
    #[serde(default)]
    pub timing: Timing,
    pub venue: Venue,
    /// What was spent outside this journal before the game began. It is ignored if the folder has a ledger.
    #[serde(default)]
    pub spent: Money,
    /// Whether the seed was made from a text. The log says so.
    #[serde(default)]
    pub is_seeded: bool,
    /// Set in a league or a season. `seed` is then its own.
    #[serde(default)]
    pub planned: Option<Planned>,
    #[serde(default)]
    pub sealer: Option<Sealer>,
    /// Set if a league plays its deal from each seat: how many games that takes. The log says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legs: Option<u32>,
}

impl GameConfig {
    pub fn new(
        rules: &dyn Rules,
        start: Value,
        seed: Seed,
        seats: Vec<Entrant>,
        briefing: &str,
        terms: Terms,
        venue: Venue,
    ) -> Result<Self> {
        Ok(Self {
            journal: VERSION,
            game: rules.info().name.into(),
            rules: Some(rules.setup(&start).map_err(|fault| anyhow!(fault))?.0),
            seed,
            salt: Some(secrets::salt()?),
            signer: secrets::signing_key()?.signer(),
            started: clock::now(),
            scheduled: None,
            seat_notes: seats.iter().map(Entrant::public_notes).collect(),
            seats,
            briefing: briefing.into(),
            start,
            terms,
            timing: Timing::default(),
            venue,
            spent: Money::ZERO,
            is_seeded: false,
            planned: None,
            sealer: None,
            legs: None,
        })
    }

    pub fn rules(&self) -> Result<&'static dyn Rules> {
        let known = registry().find(&self.game, self.rules.unwrap_or(1));
        let known = known.filter(|_| self.journal <= VERSION);
        known.context("the game was begun by a newer Gyoji")
    }

    /// The game before its first turn.
    pub(super) fn start_game(&self) -> Result<State> {
        let started = humantime::format_rfc3339_seconds(self.started).to_string();
        let notes = Map::from_iter([("started".into(), started.into())]);
        self.rules()?.start(self.opening(notes)?).map_err(|fault| anyhow!(fault))
    }

    pub fn is_between_bots(&self) -> bool {
        self.seats.iter().all(|seat| seat.player.bot().is_some())
    }

    /// The log of a game between built-in bots. It takes a moment and costs nothing, so it has no
    /// journal and no transcript. It has no date either, so its seed gives its digest.
    pub fn play_bots(&self) -> Result<String> {
        Ok(self.rules()?.play_bots(self.opening(Map::new())?)?)
    }

    fn opening(&self, mut notes: Map<String, Value>) -> Result<RawOpening<'_>> {
        notes.extend(self.is_seeded.then(|| (Meta::SEEDED.into(), true.into())));
        notes.extend(self.legs.map(|legs| (LEGS_NOTE.into(), legs.into())));
        ensure!(self.seats.len() == self.seat_notes.len(), "the journal's seats are damaged");
        let seat = |(entrant, notes): (&Entrant, _)| Player {
            key: entrant.key,
            meta: Some(Meta::new(notes)),
            ..Player::new(&entrant.name, entrant.kind)
        };
        Ok(RawOpening {
            seats: self.seats.iter().zip(&self.seat_notes).map(seat).collect(),
            bots: self.seats.iter().map(|seat| seat.player.bot()).collect(),
            start: &self.start,
            briefing: &self.briefing,
            instructions: Instructions::new(self.seats.iter().map(|it| it.instructions.clone())),
            seed: self.seed,
            salt: self.salt.unwrap_or(Salt([0; 32])),
            meta: (!notes.is_empty()).then(|| Meta::new(&notes)),
            signing_key: Some(secrets::key_of(self.signer)?),
            planned: self.planned.clone(),
        })
    }
}
