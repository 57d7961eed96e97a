//! What the private parts hold. `docs/log-format.md` describes them.

use gyoji_core::{Digest, Message, Prompt, Reply};
use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::Version;
use crate::{PerSeat, Setup};

/// The header's private part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preamble {
    pub briefing: String,
    pub memories: PerSeat<String>,
    pub version: Version,
    version_name: &'static str,
}

impl Preamble {
    pub fn new(
        version: Version,
        setup: &Setup,
        briefing: String,
        memories: PerSeat<String>,
    ) -> Self {
        Self { briefing, memories, version, version_name: version.name(setup) }
    }
}

impl Serialize for Preamble {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            briefing: &'a str,
            version: &'a str,
        }
        let mut preamble = serializer.serialize_struct("Preamble", 2)?;
        preamble.serialize_field("memories", &self.memories)?;
        preamble.serialize_field(
            "transcript",
            &Versioned { briefing: &self.briefing, version: self.version_name },
        )?;
        preamble.end()
    }
}

/// A turn's private part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Transcript {
    pub seats: PerSeat<Testimony>,
}

/// All that passed between the referee and one seat on one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Testimony {
    pub attempts: Vec<Attempt>,
    /// The seat's memory after the turn.
    pub memory: String,
    /// Why the referee stopped waiting, in its own words.
    pub silence: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attempt {
    /// The texts that were cut to their limit.
    pub cut: Vec<String>,
    /// Only its hash is logged: a verifier builds it again.
    #[serde(skip)]
    pub prompt: Prompt,
    pub prompt_hash: Digest,
    /// What the player was told, or `None` if the reply was played.
    pub rejection: Option<String>,
    /// The rejection as data. The log holds only its English.
    #[serde(skip)]
    pub reason: Option<Message>,
    pub reply: Reply,
}

impl Transcript {
    pub fn memories(&self) -> PerSeat<String> {
        PerSeat::from_fn(|seat| self.seats[seat].memory.clone())
    }
}

/// What a log's private parts have disclosed so far.
#[derive(Clone, Debug)]
pub(crate) struct Audit {
    pub preamble: Preamble,
    /// `None` while the latest turn's are withheld.
    pub memories: Option<PerSeat<String>>,
}
