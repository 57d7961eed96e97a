//! Checks each turn's private part, by holding its exchanges again.

use gyoji_core::{Authority, Json, Message, message, replay_exchanges};

use super::{Audit, Briefings, Memories, Transcript, Version};
use crate::{BriefedTurn, Inputs, Play, limits};

impl Audit {
    pub fn new(briefings: Briefings) -> Self {
        Self { briefings, memories: Some(Memories::new()) }
    }

    /// A turn under these briefings. `last` is the transcript of the turn before.
    pub fn open_turn(&self, last: Option<&Transcript>) -> BriefedTurn {
        BriefedTurn::new(&self.briefings, last.map(|it| it.memories.clone()).unwrap_or_default())
    }

    /// `game` is as it stood before the turn. `None` if a part that is needed is withheld.
    pub fn turn(
        &mut self,
        game: &Play,
        inputs: &Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        let replay = |memories, private| {
            replay_exchanges(game, BriefedTurn::new(&self.briefings, memories), inputs, private)
        };
        if self.briefings.version == Version::First {
            return private.map(|private| replay(Memories::new(), private)).transpose();
        }
        let Some((before, private)) = self.memories.take().zip(private) else {
            self.memories = private.and_then(recorded_memories);
            return Ok(None);
        };
        let transcript = replay(before, private)?;
        let fault = match private.get("memories") {
            Some(recorded) => {
                recorded.mismatch("memories", &transcript.memories, Authority::RulesAndReply)
            }
            None => (!transcript.memories.is_empty()).then(|| {
                message!(
                    "scenario.transcript.no_memories",
                    "the private part lacks the memories that the replies give"
                )
            }),
        };
        self.memories = Some(transcript.memories.clone());
        fault.map_or(Ok(Some(transcript)), Err)
    }
}

/// `None` if no replies could have given them.
fn recorded_memories(private: Json<'_>) -> Option<Memories> {
    let Some(recorded) = private.get("memories") else { return Some(Memories::new()) };
    let memories: Memories = recorded.decode("memories").ok()?;
    let fits = |memory: &String| memory.chars().count() <= limits::MEMORY;
    (memories.len() <= limits::MEMBERS && memories.values().all(fits)).then_some(memories)
}
