//! What ratings and tables need of a game.

use std::io;

use gyoji_core::{Digest, Game, Player, Replay, Reply, canonical};
use serde::{Deserialize, Serialize};

use crate::{
    Contest, Cost, GameId, Identity, Participant, RecordedReply, Table, Unfit, duels::Duel,
    scores::Scored, selection::Seated, teams,
};

/// A game whose verified logs can be rated and exported.
pub trait Results: Game {
    const RATING: RatingMethod;
    /// The folder of an export in which each game has a file from [`Self::write_steps`], if any has.
    const STEPS_FOLDER: Option<&'static str> = None;

    /// Who a seat's player is, as ratings tell players apart.
    fn identity(seat: &Player) -> Identity {
        Identity::of(seat)
    }

    /// A seat's replies in a transcript, in order.
    fn replies(transcript: &Self::Transcript, seat: usize) -> Vec<&Reply> {
        Self::seat_replies(transcript, seat).into_iter().map(|(_, reply)| reply).collect()
    }

    /// How each seat did, whether or not the game can be rated. `None` unless the log is verified.
    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>>;

    /// By seat, the game's own measure of how it did. `None` unless the log is verified.
    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>>;

    /// The seats that won a verified game. Unless a game says otherwise, that is the one that has
    /// first place to itself.
    fn winners(replay: &Replay<Self>) -> Vec<usize> {
        let results = Self::seat_results(replay).unwrap_or_default();
        let first = Vec::from_iter((0..results.len()).filter(|&seat| results[seat].place == 1));
        if first.len() == 1 { first } else { Vec::new() }
    }

    /// The game as ratings see it, or why they cannot use it. Unless a game says otherwise, that
    /// is its finishing order, and it counts if every seat gave some usable answer.
    fn rated(replay: &Replay<Self>) -> Result<Rated, Unfit> {
        Contest::of(replay).map(Rated::Order)
    }

    /// It fails only for a log that is not verified.
    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit>;

    /// Gives `take` each reply in the checked transcripts of a verified log, in the log's order.
    /// [`each_exchange`](crate::each_exchange) does that for the usual form of transcript.
    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>));

    /// Writes rows of a verified log that are too many to keep in a table, as JSON Lines.
    fn write_steps(_replay: &Replay<Self>, _out: &mut dyn io::Write) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RatingMethod {
    /// Each player for itself, by finishing order.
    Order,
    /// Sides of different sizes, which win or lose together.
    Teams,
    /// Two players, who may play one seed from both starts.
    Duel,
    /// Each player for itself, by its scores. One deal may be played from every seat.
    Scores,
}

/// One game, as its [`RatingMethod`] needs it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Rated {
    Order(Contest),
    Teams(teams::Contest),
    Duel(Duel),
    Scores(Scored),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatResult {
    /// From 1. Seats that share a result share a place.
    pub place: u32,
    /// How many times it had to answer.
    pub asked: u32,
    /// How many of those got no usable answer.
    pub missed: u32,
    /// How many of those got no answer at all.
    pub unanswered: u32,
}

impl Contest {
    /// The finishing order of a verified game in which every seat gave some usable answer.
    pub fn of<G: Results>(replay: &Replay<G>) -> Result<Self, Unfit> {
        let (header, results) =
            replay.header().zip(G::seat_results(replay)).ok_or(Unfit::unverified(replay))?;
        let never_answered = |own: &SeatResult| own.asked > 0 && own.missed == own.asked;
        if let seat @ Some(_) = results.iter().position(never_answered) {
            return Err(Unfit { why: crate::Reason::Unanswered, seat });
        }
        Unfit::check_unchanged(replay)?;
        let participants = results.into_iter().enumerate().map(|(seat, own)| Participant {
            player: G::identity(&header.seats[seat]),
            cost_micros: Cost::micros_of(replay, seat),
            place: own.place,
            fallbacks: own.missed,
        });
        Ok(Self::new(participants.collect()))
    }
}

impl GameId {
    /// `None` unless the log is verified.
    pub fn of<G: Results>(replay: &Replay<G>) -> Option<Self> {
        let header = replay.finished().and(replay.header())?;
        let seats = header.seats.iter().zip(replay.answered_by());
        Some(Self {
            seed: header.seed_hash,
            game: G::NAME.into(),
            players: seats.map(|(seat, by)| G::identity(seat).answered(by)).collect(),
            copies: header.seats.iter().map(Identity::copy_of).collect(),
            setup: Digest::of(canonical(&header.setup).as_bytes()),
            moves: Digest::of(&Vec::from_iter(replay.input_hashes().flat_map(|digest| digest.0))),
            is_scored: G::RATING == RatingMethod::Scores,
        })
    }
}

impl Seated for Rated {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity> {
        let players: Vec<_> = match self {
            Self::Order(contest) => contest.players_mut().collect(),
            Self::Teams(contest) => contest.players_mut().collect(),
            Self::Duel(duel) => duel.players_mut().collect(),
            Self::Scores(game) => game.players_mut().collect(),
        };
        players.into_iter()
    }
}
