//! What a seat submits, as it was written: nothing here is known to be legal.
//!
//! Members are declared in alphabetical order, so that they serialise in canonical form.

use gyoji_core::{Absence, Json, message};
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use crate::PerSeat;

/// The most that a sheet may hold. Texts are counted in code points.
pub mod limits {
    pub const REINFORCEMENTS: usize = 5;
    pub const ATTACKS: usize = 3;
    pub const MESSAGES: usize = 3;
    pub const SCORE: i64 = 100;
    pub const MESSAGE: usize = 280;
    pub const REASON: usize = 200;
    pub const STRATEGY: usize = 400;
    pub const MEMORY: usize = 800;
}

/// One seat's orders and words for one turn. Its memory is private, and no part of this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub attacks: Vec<Move>,
    pub attitudes: Vec<Attitude>,
    pub fortify: Option<Move>,
    pub messages: Vec<Message>,
    pub reinforce: Vec<Reinforcement>,
    pub strategy: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reinforcement {
    pub cell: i64,
    pub troops: i64,
}

/// An attack, or a fortification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: i64,
    pub to: i64,
    pub troops: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    pub to: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attitude {
    pub reason: String,
    pub score: i64,
    pub seat: i64,
}

/// One of the 72 cells of the provenance grid.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "LoggedInput")]
pub enum Input {
    Player(Sheet),
    Fallback(Absence),
}

pub type Inputs = PerSeat<Input>;

impl Input {
    pub fn sheet(&self) -> Option<&Sheet> {
        match self {
            Self::Player(sheet) => Some(sheet),
            Self::Fallback(_) => None,
        }
    }

    pub(crate) fn read(logged: Json<'_>) -> Result<Self, gyoji_core::Message> {
        logged.decode_with::<LoggedInput, _>("input", Self::try_from)
    }
}

// Serde's tagged enums buffer their whole content, which is slow and adds much to the wasm.
#[derive(Deserialize)]
struct LoggedInput {
    sheet: Option<Sheet>,
    source: String,
    why: Option<Absence>,
}

impl TryFrom<LoggedInput> for Input {
    type Error = gyoji_core::Message;

    fn try_from(logged: LoggedInput) -> Result<Self, Self::Error> {
        match logged.source.as_str() {
            "player" => logged
                .sheet
                .map(Self::Player)
                .ok_or_else(|| message!("landwars.input.no_sheet", "a player's input has a sheet")),
            "fallback" => logged
                .why
                .map(Self::Fallback)
                .ok_or_else(|| message!("landwars.input.no_reason", "a fallback says why")),
            _ => Err(message!(
                "landwars.input.unknown_source",
                "the source is either player or fallback"
            )),
        }
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut input = serializer.serialize_struct("Input", 2)?;
        match self {
            Self::Player(sheet) => {
                input.serialize_field("sheet", sheet)?;
                input.serialize_field("source", "player")?;
            }
            Self::Fallback(why) => {
                input.serialize_field("source", "fallback")?;
                input.serialize_field("why", why)?;
            }
        }
        input.end()
    }
}
