//! What one seat's replies took in one game.

use gyoji_core::{Disclosure, Replay, Reply};
use serde::{Deserialize, Serialize};

use crate::Results;

/// By the referee's and the provider's account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// In millionths of the currency of the roster's prices. `None` unless each reply has a price.
    pub micros: Option<u64>,
    pub tokens: u64,
}

impl Cost {
    /// `None` if some replies are withheld or not checked, or if they record no price and no tokens.
    pub fn of<G: Results>(replay: &Replay<G>, seat: usize) -> Option<Self> {
        let turns = replay.turns.iter().filter(|turn| turn.disclosure != Disclosure::Absent);
        let mut replies = Vec::new();
        for turn in turns {
            replies.extend(G::replies(turn.transcript.as_ref()?, seat));
        }
        let usages = || replies.iter().map(|reply: &&Reply| reply.usage);
        let tokens = usages().flat_map(|it| [it.input_tokens, it.output_tokens]).flatten();
        let cost = Self {
            micros: usages().map(|it| it.cost_micros.map(u64::from)).sum(),
            tokens: tokens.map(u64::from).sum(),
        };
        (cost.tokens > 0 || cost.micros > Some(0)).then_some(cost)
    }

    pub fn micros_of<G: Results>(replay: &Replay<G>, seat: usize) -> Option<u64> {
        Self::of(replay, seat)?.micros
    }
}
