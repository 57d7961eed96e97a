//! Land Wars and its verifier, tested from outside. One binary, because linking is slow.

mod key_moments;
mod rules;
mod support;
mod transcript;
mod verifier;
