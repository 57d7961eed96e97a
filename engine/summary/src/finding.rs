//! What a browser's worker tells the page of one shelf.

use gyoji_core::Status;
use serde::{Deserialize, Serialize};

use crate::{Entry, page::Page};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The page that was asked for, if the shelf has it.
    pub page: Option<Page>,
    pub tally: Tally,
    /// The logs that the evidence and the tables are about. There are none until one is verified.
    pub analysed: Vec<Entry>,
    /// How many of those are verified.
    pub analysed_verified: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// How many logs have each status, of those that some log has.
    pub statuses: Vec<(Status, usize)>,
    /// How many of the incomplete ones are said to have been aborted.
    pub aborted: usize,
    /// How many were verified on an earlier visit, and not replayed on this one.
    pub remembered: usize,
    /// How many could not be fetched, and will be tried again.
    pub wanting: usize,
}
