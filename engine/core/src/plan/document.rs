//! One signed statement of a plan: its first, or an amendment.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{
    Digest, Instructions, Json, Kind, Player, Private, Salt, Sealing, Seed, Services, Signer,
    canonical,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// The version of this form.
    pub plan: u32,
    /// The digest of the document before it. A plan's first has none.
    pub amends: Option<Digest>,
    pub signer: Signer,
    /// It makes two plans for the same games differ.
    pub salt: Salt,
    /// Whether its secrets were made from a text, which anyone might guess.
    pub seeded: bool,
    pub game: String,
    /// How many games had been played when it was signed.
    pub played: u32,
    pub players: Vec<PlannedPlayer>,
    pub conditions: Vec<Conditions>,
    /// Exactly one of these two is set.
    pub league: Option<LeaguePart>,
    pub season: Option<SeasonPart>,
    pub seal: Option<SealTerms>,
}

/// A player, as each header will describe it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedPlayer {
    pub name: String,
    pub kind: Kind,
    pub key: Option<Signer>,
    /// Its model and options. The seat's `meta` has each of these, and may have more.
    pub meta: BTreeMap<String, String>,
}

/// What a game is played under, as its header shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Conditions {
    pub rules: i64,
    /// The hash of the canonical set-up.
    pub setup: Digest,
    /// The hash of the canonical `private.transcript`, which holds the briefing and the version of
    /// the prompts. A simple game has `private.briefing` in its place.
    pub briefing: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeaguePart {
    /// The number of the first of `games`.
    pub first: u32,
    pub games: Vec<PlannedGame>,
    /// Games of earlier documents that will not be played.
    pub cancels: Vec<u32>,
    /// The name of the rule by which the players are seated.
    pub seating: String,
    /// The number of the game with which that rule began.
    pub origin: u32,
    /// Set if the seating is secret.
    pub roles: Option<Roles>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedGame {
    /// The hash of its secret.
    pub secret: Digest,
    /// By seat, a place in `players`. It is `None` if the seating is secret.
    pub seats: Option<Vec<u32>>,
    /// A place in `conditions`.
    pub conditions: u32,
}

/// The secrets from which roles are shared out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roles {
    pub secrets: Vec<RotationSecret>,
}

/// It seats one rotation or, where a plan ends or begins within one, a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RotationSecret {
    pub first: u32,
    pub last: u32,
    pub hash: Digest,
}

/// Each game's seats and set-up follow from the game before. The document governs the games after
/// those that had been played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonPart {
    /// The number of the last game, unless the season has no end.
    pub end: Option<u32>,
    /// The secrets of more games.
    pub chain: Option<Chain>,
    /// The digest of the last game that had been played.
    pub previous: Option<Digest>,
    /// If there was none: by seat, a place in `players`.
    pub seats: Option<Vec<u32>>,
}

/// A hash chain that is used backwards, so that a game's secret tells nothing of the next one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    pub first: u32,
    pub last: u32,
    /// What the secret of the game before `first` would be.
    pub anchor: Seed,
}

/// How a document's games are sealed, and the round that the document itself is sealed against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealTerms {
    pub what: Sealing,
    pub round: u64,
    pub services: Services,
}

impl Document {
    pub const VERSION: u32 = 1;

    pub fn digest(&self) -> Digest {
        Digest::of(canonical(self).as_bytes())
    }

    /// The games whose secrets it is the first to fix.
    pub fn listed(&self) -> Option<RangeInclusive<u32>> {
        if let Some(LeaguePart { first, games, .. }) = &self.league {
            let more = games.len().checked_sub(1)?;
            return Some(*first..=first.saturating_add(more as u32));
        }
        self.season.as_ref()?.chain.map(|chain| chain.first..=chain.last)
    }

    /// One of a league's games, if this document lists it.
    pub fn game(&self, number: u32) -> Option<&PlannedGame> {
        let league = self.league.as_ref()?;
        league.games.get(number.checked_sub(league.first)? as usize)
    }
}

impl PlannedPlayer {
    pub(super) fn is(&self, seated: &Player) -> bool {
        (&self.name, self.kind, self.key) == (&seated.name, seated.kind, seated.key)
            && self.meta.iter().all(|(name, value)| seated.note(name).as_ref() == Some(value))
            // Instructions that the plan does not name would make another player of it.
            && self.meta.get(Instructions::MEMBER) == seated.note(Instructions::MEMBER).as_ref()
    }
}

impl Conditions {
    /// `setup` is canonical, and `private` is the header's part.
    pub fn new(rules: i64, setup: &str, private: Option<&Private>) -> Self {
        Self::of(rules, Json(setup), private.map(Private::json))
    }

    pub(crate) fn of(rules: i64, setup: Json<'_>, private: Option<Json<'_>>) -> Self {
        let hash = |value: Json<'_>| Digest::of(value.text().as_bytes());
        let briefing =
            private.and_then(|it| it.get("transcript").or_else(|| it.get("briefing"))).map(hash);
        Self { rules, setup: hash(setup), briefing }
    }
}

impl Chain {
    /// The chain in which `top` is the secret of game `last`.
    pub fn new(first: u32, last: u32, top: Seed) -> Self {
        Self { first, last, anchor: Self::go_back(top, last - first + 1) }
    }

    /// The secret of the game that is played so many games before the one that has `secret`.
    pub fn go_back(secret: Seed, games: u32) -> Seed {
        (0..games).fold(secret, |link, _| link.derive("chain"))
    }

    pub(super) fn gives(&self, number: u32, secret: Seed) -> bool {
        Self::go_back(secret, number - self.first + 1) == self.anchor
    }
}
