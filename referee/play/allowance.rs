//! Each seat's share of a log. Without it, a player that answers at great length could fill the log
//! to its limit, and so cost the others their game.

use gyoji_core::{Finish, LOG_BYTES_MAX, Reply, start_within};
use serde::Serialize;

/// Replies get a quarter of a log. What is read from one may be written twice more, in a turn's
/// inputs and its events, and that leaves a quarter for all else.
const REPLIES_BYTES: usize = LOG_BYTES_MAX / 4;
/// How much is kept of a reply that does not fit. With its record it must take less than a seat
/// gains for one question, which is 932 bytes in the longest match.
const KEPT_BYTES: usize = 256;

/// A seat has half of its share from the start, and gains the other half turn by turn. So one that
/// has used up its share can still play on, with replies of ordinary length.
pub struct Allowance {
    at_start: usize,
    each_turn: usize,
    used: Vec<usize>,
}

impl Allowance {
    pub fn new(seats: usize, turns_max: u32) -> Self {
        let half = REPLIES_BYTES / 2 / seats.max(1);
        Self { at_start: half, each_turn: half / turns_max.max(1) as usize, used: vec![0; seats] }
    }

    /// Whether a seat has room for a reply, once `turns` have been played.
    pub fn has_room(&self, seat: usize, turns: u32, reply: &Reply) -> bool {
        let share = self.at_start + self.each_turn * turns as usize;
        self.used.get(seat).is_some_and(|used| used + size(reply) <= share)
    }

    /// Counts what the log records of a reply.
    pub fn charge(&mut self, seat: usize, record: &impl Serialize) {
        if let Some(used) = self.used.get_mut(seat) {
            *used += size(record);
        }
    }
}

fn size(record: &impl Serialize) -> usize {
    serde_json::to_string(record).expect("logged types serialise").len()
}

/// What is recorded of a reply that has no room.
pub fn cut_off(reply: &Reply) -> Reply {
    Reply::new(start_within(&reply.text, KEPT_BYTES).into(), Finish::CutOff, reply.usage)
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Digest, Usage};
    use serde_json::json;

    use super::*;

    /// Seats, turns and tries, at the limits that the built-in games' rules state.
    const LONGEST_GAMES: [(usize, u32, usize); 4] =
        [(6, 12, 2), (2, 1000, 8), (24, 375, 2), (2, 18_000, 1)];

    fn reply(text: &str, times: usize) -> Reply {
        let most = Some(u32::MAX);
        let usage = Usage {
            cost_micros: most,
            input_tokens: most,
            output_tokens: most,
            milliseconds: u32::MAX,
        };
        Reply::new(text.repeat(times), Finish::Complete, usage)
    }

    /// A record with more beside the reply than any game's has for one that is cut off.
    fn record(reply: &Reply) -> impl Serialize {
        json!({ "prompt_hash": Digest::of(b""), "rejection": "x".repeat(200), "reply": reply })
    }

    #[test]
    fn a_seat_that_has_no_room_gains_more_than_it_can_use_in_the_longest_games() {
        let cut = size(&record(&cut_off(&reply("\u{1}", 260_000))));
        for (seats, turns, tries) in LONGEST_GAMES {
            assert!(tries * cut <= Allowance::new(seats, turns).each_turn, "{seats} seats: {cut}");
        }
    }

    #[test]
    fn a_flood_takes_only_its_own_seats_room_and_that_comes_back() {
        let (mut allowance, flood) = (Allowance::new(9, 200), reply("\u{1}", 10_000));
        while allowance.has_room(0, 0, &flood) {
            allowance.charge(0, &flood);
        }
        assert!((3 << 20..4 << 20).contains(&allowance.used[0]));
        assert!(allowance.has_room(1, 0, &reply("\u{1}", 260_000)));
        assert!(allowance.has_room(0, 1, &reply("x", 18_000)));
        assert!(!allowance.has_room(9, 0, &reply("", 0)));
    }
}
