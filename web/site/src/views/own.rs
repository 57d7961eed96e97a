//! The files that the reader has brought. An address names them only for as long as the page is open.

use std::{collections::BTreeMap, sync::Arc};

use gyoji_summary::Shelf;

use crate::route::{Route, ShelfPage};

#[derive(Default)]
pub struct OwnFiles {
    /// By the address of each one's blob.
    pub names: BTreeMap<String, String>,
    /// Each is one shelf.
    pub folders: BTreeMap<String, Arc<Vec<Shelf>>>,
}

impl OwnFiles {
    /// Whether a route is of files that a reload has forgotten.
    pub fn has_lost(&self, route: &Route) -> bool {
        match route {
            Route::Log(log) => log.src.starts_with("blob:") && !self.names.contains_key(&log.src),
            Route::Shelf(ShelfPage { folder: Some(folder), .. }) => {
                !self.folders.contains_key(folder)
            }
            _ => false,
        }
    }
}
