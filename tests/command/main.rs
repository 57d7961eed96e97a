//! The `gyoji` command, run as a user runs it.

mod arena;
mod authoring;
#[cfg(target_os = "linux")]
mod cache;
#[cfg(target_os = "linux")]
mod cheating;
#[cfg(target_os = "linux")]
mod clock;
mod conditions;
mod drafts;
mod endings;
mod evidence;
mod experiments;
mod export;
mod floods;
mod full_view;
mod held_back;
#[cfg(unix)]
mod isolation;
mod joining;
mod json_output;
mod league;
mod llama;
mod mcp;
mod models;
mod paid;
mod plans;
mod play;
mod programs;
mod provider;
mod publish;
mod published_plans;
mod ratings;
mod recovery;
mod reports;
mod rosters;
mod scenario_person;
mod scenario_play;
mod scenario_table;
mod script_leagues;
mod scripts;
mod seals;
mod season;
mod serve;
mod side_by_side;
mod simulate;
mod site;
mod spending;
mod stored;
mod support;
mod tournament;
mod verify;
