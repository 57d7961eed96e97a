//! What a training environment needs of a game of turns, beyond what a referee does.

use serde::Serialize;

use crate::{Attempt, Header, Message, Prompt, Reply, TurnGame};

/// A game that a program steps by itself, many times over. Nothing is hashed or recorded unless the
/// episode is saved, when the referee's own turn plays its replies again.
///
/// The defaults are the referee's ways. A game overrides one only to skip work, and must give the same.
pub trait Steppable: TurnGame {
    /// As [`Game::start`](crate::Game::start), for a header with this game's seats and set-up.
    fn restart(&self, header: &Header<Self::Setup>) -> Result<Self, Message> {
        Self::start(header)
    }

    /// That of [`TurnGame::request`].
    fn prompt(&self, turn: &Self::Turn, seat: usize) -> Option<Prompt> {
        self.request(turn, seat).map(|request| request.prompt)
    }

    /// An object of the [members](crate::Request::members) that a program is sent. A seat that is
    /// not awaited has the same members, with its view as that stands, and no question.
    fn observation<'a>(
        &'a self,
        turn: &'a Self::Turn,
        seat: usize,
    ) -> Result<impl Serialize, Message>;

    /// As [`TurnGame::submit`] for an awaited seat, but the transcript need not get the attempt.
    /// It gives the rejection, if there is one.
    fn submit_unrecorded(
        &self,
        turn: &mut Self::Turn,
        seat: usize,
        reply: &Reply,
    ) -> Option<String> {
        self.submit(turn, seat, reply.clone())?.rejection().map(Into::into)
    }

    /// By seat, from 1. Seats that share a result share a place.
    fn places(&self, outcome: &Self::Outcome) -> Vec<u32>;

    /// By seat, what the result is worth. Unless a game says otherwise, a seat gains for each other
    /// that it beats and loses for each that beats it, from -1 to 1 in all.
    fn rewards(&self, outcome: &Self::Outcome) -> Vec<f64> {
        let places = self.places(outcome);
        let lead = |own: &u32| places.iter().map(|other| other.cmp(own) as i32).sum::<i32>();
        let others = (places.len() - 1).max(1) as f64;
        places.iter().map(|own| f64::from(lead(own)) / others).collect()
    }

    /// The game as a spectator sees it just now, in lines of text.
    fn render(&self, turn: &Self::Turn) -> Result<Vec<String>, Message>;
}
