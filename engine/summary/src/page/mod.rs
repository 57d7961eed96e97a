//! The plain data of each page. None grows with the number of games.

mod game;
mod league;
mod plans;
mod player;
mod timeline;

use gyoji_core::{Digest, Sentence, Status};
use serde::{Deserialize, Serialize};

use crate::{Address, ScriptLabel, Time};
pub use game::{Card, Feature, GamePage, Link, Remark};
pub use league::{League, LeftOut, Pair, Pool, Rating, Score, Side, SideRating, Wins};
pub use plans::{Coverage, Plans, Seals};
pub use player::{Career, PlayerPage, Point, Rival, Spending, Trend};
pub use timeline::{Column, Fate, Mark, Stay, Timeline};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Page {
    Front(Box<Front>),
    Archive(Archive),
    Game(Box<GamePage>),
    Player(Box<PlayerPage>),
    About,
}

impl Page {
    pub fn address(&self) -> Address {
        match self {
            Self::Front(_) => Address::Front,
            Self::Archive(archive) => Address::Archive(archive.number),
            Self::Game(page) => Address::Game(page.card.link.page.clone().unwrap_or_default()),
            Self::Player(page) => Address::Player(page.name.clone()),
            Self::About => Address::About,
        }
    }
}

/// The start of a list that may be long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Few<T> {
    pub first: Vec<T>,
    /// How many the whole list has.
    pub total: usize,
}

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self { first: Vec::new(), total: 0 }
    }
}

impl<T> Few<T> {
    /// Only those that are kept are made.
    pub(crate) fn of<S>(
        all: impl IntoIterator<Item = S>,
        most: usize,
        make: impl FnMut(S) -> T,
    ) -> Self {
        let mut all = all.into_iter();
        let first = Vec::from_iter(all.by_ref().take(most).map(make));
        Self { total: first.len() + all.count(), first }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Front {
    /// The shelf's.
    pub title: String,
    /// How many games it has, without copies.
    pub games: usize,
    /// The name of the game that they are all of, if there is one.
    pub game: Option<String>,
    /// Likewise, the script.
    pub script: Option<ScriptLabel>,
    pub held_back: Few<Link>,
    pub faults: Few<Fault>,
    pub plans: Plans,
    pub lead: Lead,
    pub leagues: Vec<League>,
    /// How many more there are, each with no more games than any of those.
    pub unlisted_leagues: usize,
    /// Of the latest seasons.
    pub timelines: Vec<Timeline>,
    /// Bad logs that are in no season, and then the latest games.
    pub latest: Few<Card>,
    /// The latest pages of the archive, from the last.
    pub archives: Few<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub live: Option<Feature>,
    pub last: Option<Feature>,
}

/// Something wrong with a log, or between logs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub game: Link,
    pub kind: FaultKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FaultKind {
    /// It follows the game with this digest, which is not at hand.
    Gap(Digest),
    Conflict,
    Unsound {
        status: Status,
        is_fork: bool,
        problem: Sentence,
    },
}

/// The games on one page of the archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub number: usize,
    /// The places of the first and the last among all the games, from 1.
    pub games: [usize; 2],
    pub dates: Option<[Time; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Archive {
    pub number: usize,
    pub span: Span,
    pub has_later: bool,
    pub faults: Few<Fault>,
    pub timelines: Vec<Timeline>,
    /// From the latest.
    pub games: Vec<Card>,
}
