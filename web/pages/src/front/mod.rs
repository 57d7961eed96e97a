//! The front page of a shelf whose logs are verified.

mod next;
mod plans;
mod view;

pub use plans::{PlanDetails, PlanNotes, coverage};
pub use view::FrontView;
