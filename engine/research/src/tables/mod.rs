//! Tables with typed columns, as CSV and as JSON Lines. `docs/tables.md` describes them.

mod cell;
pub mod column;
mod common;
mod export;
mod schema;
mod table;

pub use column::FilledIn;
pub use common::{CommonCells, listed};
pub use export::{Export, ExportedGame};
pub use schema::{Schema, TextFormat};
pub use table::Table;
