mod accuracy;
mod admission;
mod channels;
mod moments;
mod patterns;
mod support;
#[path = "../labelled/tally.rs"]
mod tally;
mod tone;
