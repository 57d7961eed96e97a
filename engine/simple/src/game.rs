//! A simple game as a log records it.

use gyoji_core::{
    Digest, Exchange, Game, Header, Instructions, Json, Key, Message, Reply, SeatInput, Transcript,
    message, replay_exchanges, seated,
};
use serde::{Deserialize, Serialize};

use crate::{Input, SimpleGame, Turn};

/// The game that the registry takes: `turns::<Simple<G>>()`.
pub struct Simple<G> {
    pub(crate) state: G,
    pub(crate) turns: u32,
    /// Set only while a log that discloses it is verified.
    pub(crate) briefing: Option<String>,
    pub(crate) instructions: Instructions,
}

/// Both lists are by seat.
#[derive(Serialize)]
pub struct Outcome {
    pub places: Vec<u32>,
    pub scores: Vec<i32>,
}

/// An empty object, since a simple game has no options.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {}

/// From 1, for the highest. Seats with the same score share the better place.
pub fn places<T: Ord>(scores: &[T]) -> Vec<u32> {
    let place = |own| 1 + scores.iter().filter(|&other| other > own).count() as u32;
    scores.iter().map(place).collect()
}

/// Reads the private part of a header.
pub fn briefing_in(private: Json<'_>) -> Result<String, Message> {
    let missing = || message!("simple.no_briefing", "the private part has no briefing");
    private.get("briefing").and_then(Json::string).ok_or_else(missing)
}

impl<G: SimpleGame> Simple<G> {
    pub(crate) fn movers(&self) -> impl Iterator<Item = usize> {
        (0..G::SEATS).filter(|&seat| self.state.is_to_move(seat))
    }
}

impl<G: SimpleGame> Game for Simple<G> {
    const NAME: &'static str = G::NAME;
    const RULES: i64 = G::RULES;
    const TURNS_HAVE_EVENTS: bool = false;

    type Setup = Setup;
    type Inputs = Vec<Input<G::Move>>;
    type Events = ();
    type State = G;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn start(header: &Header<Setup>) -> Result<Self, Message> {
        if header.seats.len() != G::SEATS {
            return Err(message!("simple.seats", "the game has {seats seat}", seats = G::SEATS));
        }
        let (briefing, instructions) = Default::default();
        Ok(Self { state: G::start(&header.key), turns: 0, briefing, instructions })
    }

    fn apply(&mut self, inputs: &Self::Inputs, key: &Key) -> Result<(), Message> {
        let check = |seat, chosen: &G::Move| G::check(&self.state.view(seat), chosen);
        Input::check_all(inputs, self.movers(), check)?;
        let mut moves = vec![None; G::SEATS];
        inputs.iter().for_each(|input| moves[input.seat as usize].clone_from(&input.chosen));
        self.state.play(&moves, key);
        self.turns += 1;
        Ok(())
    }

    fn state(&self) -> &G {
        &self.state
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.turns >= G::TURNS || self.state.is_over()).then(|| {
            let scores = Vec::from_iter((0..G::SEATS).map(|seat| self.state.score(seat)));
            Outcome { places: places(&scores), scores }
        })
    }

    fn decisions(inputs: &Self::Inputs) -> u32 {
        inputs.len() as u32
    }

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> Message {
        let first = (0..G::SEATS).filter(|&seat| outcome.places[seat] == 1);
        let winners = Vec::from_iter(first.map(|seat| seated(&header.seats[seat].name, seat)));
        let score = i64::from(outcome.scores.iter().copied().max().unwrap_or_default());
        match &winners[..] {
            [winner] => message!(
                "simple.won",
                "{winner} wins with {score point}.",
                winner = winner.clone(),
                score
            ),
            _ => message!("simple.tied", "{winners| and } tie with {score point}.", winners, score),
        }
    }

    fn seat_inputs(&self, inputs: &Self::Inputs, seat: usize) -> Vec<SeatInput> {
        Input::of_seat(inputs, seat)
    }

    fn refuses(&self, seat: usize, input: Json<'_>) -> bool {
        !input.decode("input").is_ok_and(|chosen| G::check(&self.state.view(seat), &chosen).is_ok())
    }

    fn seat_replies(transcript: &Transcript, seat: usize) -> Vec<(Digest, &Reply)> {
        Exchange::replies_of(&transcript.exchanges, seat)
    }

    fn audit_header(&mut self, header: &Header<Setup>, private: Json<'_>) -> Result<(), Message> {
        self.briefing = Some(briefing_in(private)?);
        self.instructions = Instructions::disclosed(&header.seats, private)?;
        Ok(())
    }

    fn audit_turn(
        &mut self,
        inputs: &Self::Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        let Some((briefing, private)) = self.briefing.as_ref().zip(private) else {
            return Ok(None);
        };
        replay_exchanges(self, Turn::new(briefing), inputs, private).map(Some)
    }
}
