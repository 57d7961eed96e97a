//! What every game in the registry must pass. A new game needs only an entry in `samples.rs`, and a
//! frozen log.

// Other suites own these files, and use more of them.
#[allow(dead_code)]
#[path = "../../../command"]
mod command {
    pub mod provider;
    pub mod support;
}
#[allow(dead_code)]
#[path = "../../../../engine/landwars/tests/engine/support/forge.rs"]
mod forge;

mod chat;
mod driver;
mod faulty;
mod forgeries;
mod frozen;
mod highcard;
mod instructions;
mod joined_bots;
mod layout;
mod random_play;
mod resuming;
mod samples;
mod secrecy;
mod signed_seats;
mod signing;

use command::{provider, support};

/// The top of the checkout.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
