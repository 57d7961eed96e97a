//! The narrow view, or the full one.

use serde::{Deserialize, Serialize};

/// How much a game tells its seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ViewKind {
    /// The protocol's own.
    #[default]
    Narrow,
    Full,
}

impl ViewKind {
    /// The default is first.
    pub const ALL: [Self; 2] = [Self::Narrow, Self::Full];

    pub fn name(self) -> &'static str {
        match self {
            Self::Narrow => "narrow",
            Self::Full => "full",
        }
    }

    pub fn is_narrow(&self) -> bool {
        *self == Self::Narrow
    }
}
