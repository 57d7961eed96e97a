//! This crate has no code. Its manifest asks for the features that the ladder's dependencies turn
//! on in crates that the command uses too.
//!
//! Cargo builds a crate again when its features change, and then all that depends on it. Without
//! this list, building the ladder would build nearly all of the command a second time.
//! `cargo xtask lint` says when the list falls short.
