//! The exit status of a check of some logs.

use gyoji_core::{Checked, Pins, Status};
use gyoji_research::Coverage;

/// The lowest status that is not 0, if there is one. A plan that is pinned must have all its games.
pub fn exit_status(logs: &[Checked], coverage: &Coverage, pins: &Pins) -> u8 {
    let cited = pins.plan.as_ref().and_then(|pin| pin.trim().to_lowercase().parse().ok());
    let lacks_games = cited.is_some_and(|cited| {
        coverage.plans.iter().any(|plan| plan.played > 0 && !plan.is_complete_as_cited(cited))
    });
    let statuses = logs.iter().map(|log| log.verdict.status);
    let statuses = statuses.chain(lacks_games.then_some(Status::Incomplete));
    statuses.map(number_of).filter(|&number| number != 0).min().unwrap_or(0)
}

fn number_of(status: Status) -> u8 {
    match status {
        Status::Verified => 0,
        Status::Invalid => 1,
        Status::Unreadable | Status::Unsupported => 2,
        Status::Incomplete => 3,
    }
}
