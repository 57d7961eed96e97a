//! Who held each seat, over a stretch of a season.

use gyoji_core::Status;
use serde::{Deserialize, Serialize};

use super::{Link, Remark};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// The title of the season's first game, if there are other seasons.
    pub season: Option<String>,
    /// How many of the season's games come before these.
    pub earlier: usize,
    /// `None` for a gap.
    pub columns: Vec<Option<Column>>,
    /// By seat.
    pub lanes: Vec<Vec<Stay>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub link: Link,
    pub number: u32,
    /// Without a plan, nobody knows how many games a gap hides, so the count starts again after one.
    pub is_from_gap: bool,
    pub status: Status,
    pub remark: Option<Remark>,
    pub is_unqualified: bool,
}

/// One player's run of games in a seat. That of a gap has no marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    pub player: Option<String>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub fate: Fate,
    pub is_immune: bool,
    pub is_newcomer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Won,
    Placed(u32),
    Eliminated,
    Unqualified,
    Playing,
    Unverified,
}
