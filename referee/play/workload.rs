//! How much a game asks of its players, as built-in bots find by playing it.

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Finish, LiveMatch, Reply, Request, TickAnswer, Usage};
use gyoji_games::{State, TurnState};

use super::practice::{Practice, close_turn};

/// Games are played until there are so many of them, or of their questions.
const GAMES_MAX: u32 = 20;
const QUESTIONS_ENOUGH: u64 = 400;
/// In real time a prompt changes slowly, so one in so many is written.
const TICKS_A_SAMPLE: u32 = 25;

/// Over all the seats of some games.
#[derive(Default)]
pub struct Workload {
    pub games: u32,
    pub questions: u64,
    pub prompt_bytes: u64,
    /// How often a game waited for one seat, and how often for several at once.
    pub waits_for_one: u64,
    pub waits_for_several: u64,
}

impl Workload {
    /// `bots` has a name for each seat.
    pub fn of(practice: &Practice<'_>, bots: &[&str]) -> Result<Self> {
        let mut workload = Self::default();
        while workload.games < GAMES_MAX && workload.questions < QUESTIONS_ENOUGH {
            let seed = Practice::seed().derive(&workload.games.to_string());
            match practice.state_with(bots.iter().copied().map(Some).collect(), seed)? {
                State::Turns(mut state) => workload.add_turns(&mut *state, bots)?,
                State::RealTime { mut live, .. } => workload.add_ticks(&mut *live, practice)?,
            }
            workload.games += 1;
        }
        Ok(workload)
    }

    fn add_turns(&mut self, state: &mut dyn TurnState, bots: &[&str]) -> Result<()> {
        while !state.is_over() {
            state.aborted().map_or(Ok(()), Err)?;
            let awaited = state.awaited();
            match awaited.len() {
                0 => close_turn(state)?,
                1 => self.waits_for_one += 1,
                _ => self.waits_for_several += 1,
            }
            for seat in awaited {
                let Some(request) = state.request(seat) else { continue };
                self.questions += 1;
                self.prompt_bytes += size(&request);
                let text =
                    state.bot_reply(seat, bots[seat]).context("a bot cannot play this game")?;
                state.submit(seat, Reply::new(text, Finish::Complete, Usage::default()));
            }
        }
        Ok(())
    }

    fn add_ticks(&mut self, live: &mut dyn LiveMatch, practice: &Practice<'_>) -> Result<()> {
        let (seats, mut bytes) = (0..practice.seats, 0);
        while !live.is_over() {
            if live.tick().is_multiple_of(TICKS_A_SAMPLE) {
                bytes =
                    seats.clone().map(|seat| size(&live.request(seat, practice.briefing))).sum();
            }
            self.questions += practice.seats as u64;
            self.prompt_bytes += bytes;
            self.waits_for_several += 1;
            let answers = seats.clone().map(|_| TickAnswer::OfBot);
            live.advance(answers.collect()).map_err(|fault| anyhow!(fault))?;
        }
        Ok(())
    }
}

/// Providers count the schema of a reply among the input.
fn size(Request { prompt, schema, .. }: &Request) -> u64 {
    (prompt.system.len() + prompt.user.len() + schema.to_string().len()) as u64
}
