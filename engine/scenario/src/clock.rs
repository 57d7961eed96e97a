//! The days, and the rounds of talk. Everyone can count them, unlike the turns, since the length
//! of a night may depend on a role.

use serde::Serialize;

use crate::Phase;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clock {
    /// A day begins with the first talk or vote after a night or a count. An opening night is of day 0.
    pub day: u32,
    /// How many nights have passed.
    pub nights: u32,
    /// Which of the day's turns of talk this is, from 1. It is 0 during a vote or a night.
    pub round: u32,
    /// How many rounds follow this one before the vote, where everyone may know that.
    pub rounds_left: Option<u32>,
}

/// When an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub day: u32,
    pub phase: Phase,
    pub round: u32,
}
