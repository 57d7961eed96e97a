//! The `gyoji-ladder` command, as its operators, authors and readers use it.

mod backups;
mod bans;
mod clock;
mod contest;
mod keeping;
mod refusals;
mod repeats;
mod sandbox;
mod scripts;
mod silence;
mod support;
mod tickets;
mod versions;
mod workers;
