//! A scenario as a game of the log format.

use gyoji_core::{Game, Header, Json, Key, count, excerpt, replay_exchanges};

use crate::{
    BriefedTurn, Inputs, Outcome, Play, Setup, State, Told,
    transcript::{Briefings, Transcript},
};

impl Game for Play {
    const NAME: &'static str = "scenario";
    const RULES: i64 = 1;
    const SCOPE: &'static str = " That covers the deal, every count and every death. Narration and speech are recorded, but not checked.";

    type Setup = Setup;
    type Inputs = Inputs;
    type Events = Vec<Told>;
    type State = State;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn start(header: &Header<Setup>) -> Result<Self, String> {
        let game = Self::new(header.setup.clone(), &header.key)?;
        if header.seats.len() != header.setup.seats() {
            return Err(format!("this game has {}", count(header.setup.seats() as u64, "seat")));
        }
        if header.previous.is_some() {
            return Err("a scenario follows no other game".into());
        }
        Ok(game)
    }

    fn apply(&mut self, inputs: &Inputs, key: &Key) -> Result<Vec<Told>, String> {
        self.advance(inputs, key).map(Vec::from)
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn decisions(inputs: &Inputs) -> u32 {
        (inputs.moves.len() + inputs.offers.len()) as u32
    }

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> String {
        let (scenario, turns) = (&header.setup.scenario, count(outcome.turns, "turn"));
        if outcome.goal.is_none() {
            return format!("No ending was reached in {turns}.");
        }
        let winner = |id: &String| match header.setup.seat(id) {
            Some(seat) => format!("{} (seat {seat})", header.seats[seat].name),
            None => excerpt(scenario.name_of(id)),
        };
        let winners = Vec::from_iter(outcome.winners.iter().map(winner)).join(", ");
        let winners = if winners.is_empty() { winners } else { format!(" Won by {winners}.") };
        format!("It ends in “{}” after {turns}.{winners}", excerpt(&outcome.title))
    }

    fn audit_header(&mut self, _: &Header<Setup>, private: Json<'_>) -> Result<(), String> {
        self.briefings = Briefings::disclosed(private)?;
        Ok(())
    }

    fn audit_turn(
        &mut self,
        inputs: &Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, String> {
        let known = self.briefings.as_ref().zip(private);
        let replay = |(briefings, private)| {
            replay_exchanges(self, BriefedTurn::new(briefings), inputs, private)
        };
        known.map(replay).transpose()
    }
}
