//! What a [`Sitting`](super::SittingOf) needs of a game, to keep it on the disk.

use gyoji_core::{Digest, Game, Private, Reply, Salt};
use serde::{Serialize, de::DeserializeOwned};

use super::CharterOf;

/// The parts of a header that are the game's own.
pub struct Beginning<Setup> {
    pub setup: Setup,
    pub previous: Option<Digest>,
    pub private: Private,
}

pub trait Refereed: Game {
    /// What a charter holds beside the players and the terms.
    type Lineage: Serialize + DeserializeOwned;
    type Seat: Copy + Serialize + DeserializeOwned;
    type Absence: Serialize + DeserializeOwned;
    /// The engine's own record of a turn's questions and replies.
    type Hearing;
    /// A reply, with what the engine made of it, as the log records it.
    type Attempt: Serialize;

    fn seat_number(seat: Self::Seat) -> usize;

    /// The most turn records that this game can have.
    fn turns_max(&self) -> u32;

    fn beginning(charter: &CharterOf<Self>, salt: Salt) -> Beginning<Self::Setup>;

    /// `last` is the transcript of the turn before.
    fn open(&self, charter: &CharterOf<Self>, last: Option<&Self::Transcript>) -> Self::Hearing;

    /// `None` if the seat was not awaited.
    fn hear(
        &self,
        charter: &CharterOf<Self>,
        hearing: &mut Self::Hearing,
        seat: Self::Seat,
        reply: Reply,
    ) -> Option<Self::Attempt>;

    fn give_up(
        &self,
        charter: &CharterOf<Self>,
        hearing: &mut Self::Hearing,
        seat: Self::Seat,
        why: Self::Absence,
        words: String,
    );

    fn close(hearing: &Self::Hearing, salt: Salt) -> (Self::Inputs, Self::Transcript, Private);
}
