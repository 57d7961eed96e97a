//! The recorder and the verifier, on games that exist only here.

mod limits;
mod nondeterminism;
mod reading;
mod recording;
mod toys;
