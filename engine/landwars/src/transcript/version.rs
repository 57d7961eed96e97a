//! Which prompts a game has, and which reader of replies.

use serde::{Deserialize, Serialize};

use crate::{Setup, ViewKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Version {
    /// `gyoji-landwars-1`, and `gyoji-landwars-2`, which only adds what an open start tells.
    Original,
    /// It fits a prompt into a limit of tokens, can word the full view, reads replies with the
    /// second reader, and keeps what a provider reported.
    Third,
}

impl Version {
    pub const LATEST: Self = Self::Third;

    /// As the header's private part names it.
    pub fn name(self, setup: &Setup) -> &'static str {
        match self {
            Self::Original if setup.open_start => "gyoji-landwars-2",
            Self::Original => "gyoji-landwars-1",
            Self::Third => "gyoji-landwars-3",
        }
    }

    /// `None` unless a game with this set-up can have a version of that name.
    pub(super) fn named(name: &str, setup: &Setup) -> Option<Self> {
        let version = [Self::Original, Self::Third].into_iter().find(|it| it.name(setup) == name);
        version.filter(|&version| version != Self::Original || setup.view == ViewKind::Narrow)
    }
}
