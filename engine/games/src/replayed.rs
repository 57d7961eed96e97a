//! A log that has been verified, whatever its game.

use std::io;

use gyoji_core::{Checked, Replay, Seed, UnknownGame, Usage, Verdict, canonical};
use gyoji_research::{
    GameId, Rated, Results, SeatResult, Table, Unfit,
    chat::{self, Omitted},
};

/// A [`Replay`], with its game's [`Results`].
pub trait Replayed {
    fn verdict(&self) -> &Verdict;

    fn into_checked(self: Box<Self>) -> Checked;

    /// The seed, and the canonical text of the set-up. `None` unless the log is verified.
    fn seed_and_setup(&self) -> Option<(Seed, String)>;

    fn id(&self) -> Option<GameId>;

    fn seat_results(&self) -> Option<Vec<SeatResult>>;

    fn winners(&self) -> Vec<usize>;

    fn rated(&self) -> Result<Rated, Unfit>;

    fn tables(&self, file: &str) -> Result<Vec<Table>, Unfit>;

    /// See [`chat::each_row`].
    fn each_chat_row(&self, take: &mut dyn FnMut(&str)) -> Omitted;

    fn steps_folder(&self) -> Option<&'static str>;

    fn write_steps(&self, out: &mut dyn io::Write) -> io::Result<()>;

    /// What each of a seat's replies took, of those that were checked.
    fn usages(&self, seat: usize) -> Vec<Usage>;

    /// What the replies in its transcripts cost, in millionths. `None` if some are withheld.
    fn cost_micros(&self) -> Option<u64>;
}

pub(crate) struct Typed<G: Results> {
    pub replay: Replay<G>,
    /// What a turn's replies cost, if the game has transcripts.
    pub cost_micros: Option<fn(&G::Transcript) -> u64>,
}

impl<G: Results> Replayed for Typed<G> {
    fn verdict(&self) -> &Verdict {
        &self.replay.verdict
    }

    fn into_checked(self: Box<Self>) -> Checked {
        self.replay.into()
    }

    fn seed_and_setup(&self) -> Option<(Seed, String)> {
        Some((self.replay.seed()?, canonical(&self.replay.header()?.setup)))
    }

    fn id(&self) -> Option<GameId> {
        GameId::of(&self.replay)
    }

    fn seat_results(&self) -> Option<Vec<SeatResult>> {
        G::seat_results(&self.replay)
    }

    fn winners(&self) -> Vec<usize> {
        G::winners(&self.replay)
    }

    fn rated(&self) -> Result<Rated, Unfit> {
        G::rated(&self.replay)
    }

    fn tables(&self, file: &str) -> Result<Vec<Table>, Unfit> {
        G::tables(file, &self.replay)
    }

    fn each_chat_row(&self, take: &mut dyn FnMut(&str)) -> Omitted {
        chat::each_row(&self.replay, take)
    }

    fn steps_folder(&self) -> Option<&'static str> {
        G::STEPS_FOLDER
    }

    fn write_steps(&self, out: &mut dyn io::Write) -> io::Result<()> {
        G::write_steps(&self.replay, out)
    }

    fn usages(&self, seat: usize) -> Vec<Usage> {
        let transcripts = self.replay.turns.iter().filter_map(|turn| turn.transcript.as_ref());
        transcripts.flat_map(|it| G::replies(it, seat)).map(|reply| reply.usage).collect()
    }

    fn cost_micros(&self) -> Option<u64> {
        let Some(cost) = self.cost_micros else { return Some(0) };
        let has_replies =
            |turn: &&gyoji_core::CheckedTurn<G>| turn.disclosure != gyoji_core::Disclosure::Absent;
        let turns = self.replay.turns.iter().filter(has_replies);
        turns.map(|turn| turn.transcript.as_ref().map(cost)).sum()
    }
}

impl Replayed for Replay<UnknownGame> {
    fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    fn into_checked(self: Box<Self>) -> Checked {
        (*self).into()
    }

    fn seed_and_setup(&self) -> Option<(Seed, String)> {
        None
    }

    fn id(&self) -> Option<GameId> {
        None
    }

    fn seat_results(&self) -> Option<Vec<SeatResult>> {
        None
    }

    fn winners(&self) -> Vec<usize> {
        Vec::new()
    }

    fn rated(&self) -> Result<Rated, Unfit> {
        Err(Unfit::unverified(self))
    }

    fn tables(&self, _: &str) -> Result<Vec<Table>, Unfit> {
        Err(Unfit::unverified(self))
    }

    fn each_chat_row(&self, _: &mut dyn FnMut(&str)) -> Omitted {
        Omitted::default()
    }

    fn steps_folder(&self) -> Option<&'static str> {
        None
    }

    fn write_steps(&self, _: &mut dyn io::Write) -> io::Result<()> {
        Ok(())
    }

    fn usages(&self, _: usize) -> Vec<Usage> {
        Vec::new()
    }

    fn cost_micros(&self) -> Option<u64> {
        Some(0)
    }
}
