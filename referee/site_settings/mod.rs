//! What an operator says of a site: a roster's `[site]` table, and the files that it names.

mod about;
mod logo;
mod note;
mod table;

pub use note::{note, noted_in};
pub use table::{SiteSettings, SiteTable, in_roster};
