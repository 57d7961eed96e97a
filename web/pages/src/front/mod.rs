//! The front page of a shelf whose logs are verified.

mod next;
mod plans;
mod view;

pub use plans::{PlanDetails, coverage};
pub use view::FrontView;
