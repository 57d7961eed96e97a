//! What a page hands to the verifier: a log, pins, and the plan and seals beside the log.
//! It needs no DOM, so the bundles that run in workers share it with the replays.
#![cfg(target_arch = "wasm32")]

mod beside;
mod source;

pub use beside::{Beside, PlanFiles, checked_plan};

pub use source::{bytes_of, is_unfetched, pins_of, replay_of};
