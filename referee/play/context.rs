//! All that a game is played with, beside its own journal.

use super::{Ledger, Presenter};
use crate::{
    budget::Budget,
    players::{Lobby, Player},
    terms::Terms,
};

pub struct GameContext<'a> {
    /// By seat.
    pub players: &'a mut [Player],
    pub lobby: &'a Lobby,
    /// They replace the time limit and the cap in the game's journal.
    pub terms: Terms,
    pub budget: &'a Budget,
    /// Of the league or the season that the game belongs to.
    pub ledger: Option<&'a Ledger>,
    pub presenter: &'a mut dyn Presenter,
}
