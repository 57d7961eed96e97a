//! The front page of a shelf whose logs are verified.

mod next;
mod plans;
mod view;

pub use plans::coverage;
pub use view::FrontView;
