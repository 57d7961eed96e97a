//! The first record: who plays, from what start, and under what commitments.

use serde::{Deserialize, Serialize};

use crate::{
    Digest, Json, Key, Message, Place, Seal, Signer, canonical, json::plain, text::excerpt,
};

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
    pub plan: Option<Place>,
    /// Its round is mixed into the seed.
    pub seal: Option<Seal>,
    pub meta: Option<Meta>,
}

impl<Setup> Header<Setup> {
    /// The oldest version of the log format that can hold it, which older verifiers can still check.
    pub(crate) fn format(&self) -> i64 {
        if self.plan.is_some() || self.seats.iter().any(|seat| seat.key.is_some()) { 2 } else { 1 }
    }
}

/// Who sits in a seat, by the referee's account.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Player {
    pub kind: Kind,
    pub name: String,
    /// The key with which the player is to sign its inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Signer>,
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Model => "model",
            Self::Bot => "bot",
            Self::Human => "human",
        }
    }

    /// The name as a word in a sentence.
    pub fn word(self) -> Message {
        match self {
            Self::Model => message!("kind.model", "model"),
            Self::Bot => message!("kind.bot", "bot"),
            Self::Human => message!("kind.human", "human"),
        }
    }
}

/// The publisher's own words. They are chained, but only a seat's hash of its instructions is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meta(String);

impl Meta {
    /// The member of a turn's notes that lists the seats whose players have changed.
    pub const CHANGED_SEATS: &str = "changed_seats";
    /// The member of a turn's notes that lists each new [`Answerer`](crate::Answerer).
    pub const ANSWERED_BY: &str = "answered_by";

    /// The member of a header's notes that is `true` if the seed was made from a text.
    pub const SEEDED: &str = "seeded";

    /// # Panics
    /// If `notes` does not serialise to an object that a log may hold.
    pub fn new(notes: &impl Serialize) -> Self {
        Self::read(Json(&canonical(notes))).expect("meta is an object")
    }

    pub(crate) fn read(value: Json<'_>) -> Result<Self, Message> {
        if value.is_object() {
            Ok(Self(value.text().into()))
        } else {
            Err(message!("record.meta_not_object", "meta is not an object"))
        }
    }

    pub fn json(&self) -> Json<'_> {
        Json(&self.0)
    }
}

impl Player {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { kind, name: name.into(), key: None, meta: None }
    }

    /// A text among its notes.
    pub fn note(&self, name: &str) -> Option<String> {
        self.meta.as_ref()?.json().get(name)?.string()
    }

    fn read(seat: Json<'_>) -> Result<Self, Message> {
        if let Some((name, _)) =
            seat.members().find(|(name, _)| !["key", "kind", "meta", "name"].contains(name))
        {
            return Err(message!(
                "seats.unknown_member",
                "it has an unknown member, \"{name}\"",
                name = excerpt(name)
            ));
        }
        let text = |member| seat.get(member).and_then(Json::string);
        let kind = seat.get("kind").and_then(|kind| kind.decode("kind").ok());
        Ok(Self {
            kind: kind.ok_or_else(|| {
                message!("seats.unknown_kind", "its kind is not model, bot or human")
            })?,
            name: text("name").ok_or_else(|| message!("seats.no_name", "it has no name"))?,
            key: seat.get("key").map(|key| key.hex("key")).transpose()?,
            meta: seat.get("meta").map(Meta::read).transpose()?,
        })
    }

    fn write(&self) -> String {
        let meta =
            self.meta.as_ref().map(|meta| format!(",\"meta\":{}", meta.0)).unwrap_or_default();
        let key = self.key.map(|key| format!("\"key\":\"{key}\",")).unwrap_or_default();
        format!("{{{key}\"kind\":{}{meta},\"name\":{}}}", plain(&self.kind), plain(&self.name))
    }
}

/// A player in a sentence. Names can look alike, so a name never stands without its seat.
pub fn seated(name: &str, seat: usize) -> Message {
    message!("seats.player", "{name} (seat {seat})", name, seat)
}

/// Checks that a player may have this name.
pub fn check_name(name: &str) -> Result<(), Message> {
    if !(1..=NAME_CHARACTERS_MAX).contains(&name.chars().count()) {
        return Err(message!(
            "name.length",
            "the name \"{name}\" does not have 1 to {most} characters",
            name = excerpt(name),
            most = NAME_CHARACTERS_MAX
        ));
    }
    if name.chars().any(char::is_control) {
        return Err(message!(
            "name.control_character",
            "the name \"{name}\" holds a control character",
            name = excerpt(name)
        ));
    }
    Ok(())
}

/// Checks that a log may have these seats.
pub fn check_seats(seats: &[Player]) -> Result<(), Message> {
    if seats.len() > SEATS_MAX {
        return Err(message!("seats.too_many", "there are more seats than any game has"));
    }
    for (seat, Player { name, .. }) in seats.iter().enumerate() {
        check_name(name).map_err(|fault| fault.in_seat(seat))?;
        if seats[..seat].iter().any(|earlier| earlier.name == *name) {
            let fault = message!(
                "seats.repeated_name",
                "an earlier seat is also named \"{name}\"",
                name = excerpt(name)
            );
            return Err(fault.in_seat(seat));
        }
    }
    Ok(())
}

pub(crate) fn read_seats(list: Json<'_>) -> Result<Vec<Player>, Message> {
    if !list.is_array() {
        return Err(message!("seats.not_list", "seats is not a list"));
    }
    let read = |(seat, value)| Player::read(value).map_err(|fault| fault.in_seat(seat));
    let seats =
        list.items().take(SEATS_MAX + 1).enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    check_seats(&seats)?;
    Ok(seats)
}

pub(crate) fn write_seats(seats: &[Player]) -> String {
    format!("[{}]", seats.iter().map(Player::write).collect::<Vec<_>>().join(","))
}
