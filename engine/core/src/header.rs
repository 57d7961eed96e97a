//! The first record: who plays, from what start, and under what commitments.

use serde::{Deserialize, Serialize};

use crate::{Digest, Json, Key, Signer, canonical, json::plain, text::excerpt};

const NAME_CHARACTERS_MAX: usize = 64;
/// More than any game has. It keeps a hostile header from taking many times its size in memory.
const SEATS_MAX: usize = 1024;

/// A header's values, with the game's own `Setup`.
#[derive(Clone, Debug)]
pub struct Header<Setup> {
    pub seats: Vec<Player>,
    pub setup: Setup,
    pub seed_hash: Digest,
    /// The key of turn 0.
    pub key: Key,
    pub signer: Option<Signer>,
    /// The digest of the game before this one in a season.
    pub previous: Option<Digest>,
    pub meta: Option<Meta>,
}

/// Who sits in a seat, by the referee's account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Player {
    pub kind: Kind,
    pub name: String,
    /// Left out of verdicts, which hold only what was checked.
    #[serde(skip)]
    pub meta: Option<Meta>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Model,
    Bot,
    Human,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Model, Self::Bot, Self::Human];

    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Bot => "bot",
            Self::Human => "human",
        }
    }
}

/// The publisher's own words: chained, but never checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meta(String);

impl Meta {
    /// The member of a turn's notes that lists the seats whose players have changed.
    pub const CHANGED_SEATS: &str = "changed_seats";

    /// # Panics
    /// If `notes` does not serialise to an object that a log may hold.
    pub fn new(notes: &impl Serialize) -> Self {
        Self::read(Json(&canonical(notes))).expect("meta is an object")
    }

    pub(crate) fn read(value: Json<'_>) -> Result<Self, String> {
        if value.is_object() {
            Ok(Self(value.text().into()))
        } else {
            Err("meta is not an object".into())
        }
    }

    pub fn json(&self) -> Json<'_> {
        Json(&self.0)
    }
}

impl Player {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { kind, name: name.into(), meta: None }
    }

    fn read(seat: Json<'_>) -> Result<Self, String> {
        if let Some((name, _)) =
            seat.members().find(|(name, _)| !["kind", "meta", "name"].contains(name))
        {
            return Err(format!("it has an unknown member, \"{}\"", excerpt(name)));
        }
        let text = |member| seat.get(member).and_then(Json::string);
        let kind =
            text("kind").and_then(|kind| Kind::ALL.into_iter().find(|known| known.name() == kind));
        Ok(Self {
            kind: kind.ok_or("its kind is not model, bot or human")?,
            name: text("name").ok_or("it has no name")?,
            meta: seat.get("meta").map(Meta::read).transpose()?,
        })
    }

    fn write(&self) -> String {
        let meta =
            self.meta.as_ref().map(|meta| format!(",\"meta\":{}", meta.0)).unwrap_or_default();
        format!("{{\"kind\":{}{meta},\"name\":{}}}", plain(&self.kind), plain(&self.name))
    }
}

/// Checks that a player may have this name.
pub fn check_name(name: &str) -> Result<(), String> {
    if !(1..=NAME_CHARACTERS_MAX).contains(&name.chars().count()) {
        return Err(format!(
            "the name \"{}\" does not have 1 to {NAME_CHARACTERS_MAX} characters",
            excerpt(name)
        ));
    }
    if name.chars().any(char::is_control) {
        return Err(format!("the name \"{}\" holds a control character", excerpt(name)));
    }
    Ok(())
}

pub(crate) fn check_seats(seats: &[Player]) -> Result<(), String> {
    if seats.len() > SEATS_MAX {
        return Err("there are more seats than any game has".into());
    }
    for (seat, Player { name, .. }) in seats.iter().enumerate() {
        check_name(name).map_err(|fault| format!("seat {seat}: {fault}"))?;
        if seats[..seat].iter().any(|earlier| earlier.name == *name) {
            return Err(format!(
                "seat {seat}: an earlier seat is also named \"{}\"",
                excerpt(name)
            ));
        }
    }
    Ok(())
}

pub(crate) fn read_seats(list: Json<'_>) -> Result<Vec<Player>, String> {
    if !list.is_array() {
        return Err("seats is not a list".into());
    }
    let read = |(seat, value)| Player::read(value).map_err(|fault| format!("seat {seat}: {fault}"));
    let seats =
        list.items().take(SEATS_MAX + 1).enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    check_seats(&seats)?;
    Ok(seats)
}

pub(crate) fn write_seats(seats: &[Player]) -> String {
    format!("[{}]", seats.iter().map(Player::write).collect::<Vec<_>>().join(","))
}
