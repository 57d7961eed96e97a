//! The editor, as components.

mod desk;
mod editor;
mod map;
mod orders;
mod shield;
mod tools;
mod undo;
mod wording;

pub use editor::Editor;
pub use shield::{Cover, Shield};
pub use wording::explain;
