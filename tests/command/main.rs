//! The `gyoji` command, run as a user runs it.

mod arena;
mod authoring;
mod evidence;
mod experiments;
mod export;
#[cfg(unix)]
mod isolation;
mod json_output;
mod league;
mod llama;
mod models;
mod play;
mod programs;
mod provider;
mod publish;
mod ratings;
mod recovery;
mod rosters;
mod scenario_person;
mod scenario_play;
mod season;
mod serve;
mod simulate;
mod stored;
mod support;
mod tournament;
mod verify;
