//! When a season's games begin and its turns close, if it is tied to a time of day.

mod due;
mod time_of_day;

use std::time::{Duration, SystemTime};

pub use due::Due;
pub use time_of_day::TimeOfDay;

/// A game that is ready no later than this after its time still begins that day. It leaves room for
/// the last game's verification, the candidates' checks and a restart.
const LATENESS_MAX: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);

/// The next game's place in the timetable, which is in the past if the game is late.
/// `last_started` is when the game before it really began, since each day has only one.
pub fn next_start(
    start: TimeOfDay,
    last_started: Option<SystemTime>,
    now: SystemTime,
) -> SystemTime {
    let next = start.next_after(now);
    let latest = next - DAY;
    let is_taken = last_started.is_some_and(|started| (latest..next).contains(&started));
    if is_taken || now > latest + LATENESS_MAX { next } else { latest }
}

/// The times of one turn, counted from now.
#[derive(Debug, PartialEq)]
pub struct TurnTimes {
    /// How long the players have.
    pub to_answer: Duration,
    /// How long the turn stays open even if all have answered.
    pub to_close: Duration,
}

/// For the turn after `played` turns, in a game that was to begin at `start`.
///
/// A turn that is behind closes as soon as all have answered, so the game catches up. The delay is
/// no player's fault, so each still has half of `turn_time`.
pub fn turn_times(
    start: SystemTime,
    played: u32,
    turn_time: Duration,
    now: SystemTime,
) -> TurnTimes {
    let due = start + turn_time * (played + 1);
    let to_close = due.duration_since(now).unwrap_or_default().min(turn_time);
    TurnTimes { to_answer: to_close.max(turn_time / 2), to_close }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_HOURS: Duration = Duration::from_hours(2);

    /// A time in March 2030, such as "01T09:00:00".
    fn at(time: &str) -> SystemTime {
        humantime::parse_rfc3339(&format!("2030-03-{time}Z")).unwrap()
    }

    fn nine() -> TimeOfDay {
        "09:00 UTC".parse().unwrap()
    }

    #[test]
    fn a_game_begins_at_the_next_such_time_unless_it_is_within_an_hour_of_the_last() {
        for (last, now, start) in [
            (None, "02T08:59:59", "02T09:00:00"),
            (None, "02T09:00:00", "02T09:00:00"),
            (None, "02T10:00:00", "02T09:00:00"),
            (None, "02T10:00:01", "03T09:00:00"),
            (Some("01T09:00:00"), "02T09:00:04", "02T09:00:00"),
            (Some("02T09:00:00"), "02T09:05:00", "03T09:00:00"),
            // The clock was wrong when the last game began.
            (Some("20T09:00:00"), "02T09:00:00", "02T09:00:00"),
        ] {
            assert_eq!(next_start(nine(), last.map(at), at(now)), at(start), "{last:?} {now}");
        }
    }

    #[test]
    fn a_late_turn_keeps_its_closing_time_and_gives_at_least_half_of_its_own() {
        for (now, to_answer, to_close) in [
            ("01T11:00:00", 120, 120),
            ("01T11:20:00", 100, 100),
            ("01T12:45:00", 60, 15),
            ("02T00:00:00", 60, 0),
            // The clock was set back.
            ("01T03:00:00", 120, 120),
        ] {
            let [to_answer, to_close] = [to_answer, to_close].map(Duration::from_mins);
            let times = turn_times(at("01T09:00:00"), 1, TWO_HOURS, at(now));
            assert_eq!(times, TurnTimes { to_answer, to_close }, "{now}");
        }
    }

    #[test]
    fn overruns_and_outages_cost_no_day_in_a_year_even_if_a_player_never_answers() {
        let mut chance = gyoji_core::Seed::from_text("overruns").key(0).stream(0);
        let mut up_to = |seconds: u32| Duration::from_secs(chance.below(seconds).into());
        let (first, mut last) = (at("01T09:00:00"), None);
        let mut now = first - TWO_HOURS;
        for day in 0..365 {
            let start = next_start(nine(), last, now);
            assert_eq!(start, first + DAY * day);
            now = now.max(start) + up_to(600);
            last = Some(now);
            for played in 0..12 {
                let outage = if played == 2 { up_to(8 * 3600) } else { Duration::ZERO };
                now += outage + turn_times(start, played, TWO_HOURS, now + outage).to_answer;
                now += up_to(90);
            }
        }
    }
}
