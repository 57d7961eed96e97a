//! Script games, from the sandbox to the verdict.

mod asking;
mod loading;
mod logs;
mod pictures;
mod sandbox;
mod support;
