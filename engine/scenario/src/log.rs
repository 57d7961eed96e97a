//! A scenario as a game of the log format.

use gyoji_core::{
    Digest, Exchange, Game, Header, Instructions, Json, Key, Message, Reply, SeatInput, canonical,
    excerpt, message, seated,
};

use crate::{
    Inputs, Outcome, Play, Setup, State, Told, dealt_places,
    transcript::{Audit, Briefings, Transcript, Version},
};

impl Game for Play {
    const NAME: &'static str = "scenario";
    const RULES: i64 = 1;
    const LATEST_RULES: i64 = 2;

    type Setup = Setup;
    type Inputs = Inputs;
    type Events = Vec<Told>;
    type State = State;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn rules(setup: &Setup) -> i64 {
        if setup.table.is_some() { 2 } else { 1 }
    }

    fn start(header: &Header<Setup>) -> Result<Self, Message> {
        let game = Self::new(header.setup.clone(), &header.key)?;
        if header.seats.len() != header.setup.seats() {
            return Err(message!(
                "scenario.setup.wrong_seats",
                "this game has {seats seat}",
                seats = header.setup.seats()
            ));
        }
        if header.previous.is_some() {
            return Err(message!(
                "scenario.setup.has_previous",
                "a scenario follows no other game"
            ));
        }
        Ok(game)
    }

    fn apply(&mut self, inputs: &Inputs, key: &Key) -> Result<Vec<Told>, Message> {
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

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> Message {
        let (scenario, turns) = (&header.setup.scenario, outcome.turns);
        if outcome.goal.is_none() {
            return message!(
                "scenario.summary.no_ending",
                "No ending was reached in {turns turn}.",
                turns
            );
        }
        let winner = |id: &String| match header.setup.seat(id) {
            Some(seat) => seated(&header.seats[seat].name, seat),
            None => Message::verbatim(excerpt(scenario.name_of(id))),
        };
        let (title, winners) =
            (excerpt(&outcome.title), Vec::from_iter(outcome.winners.iter().map(winner)));
        if winners.is_empty() {
            return message!(
                "scenario.summary.ended",
                "It ends in “{title}” after {turns turn}.",
                title,
                turns
            );
        }
        message!(
            "scenario.summary.won",
            "It ends in “{title}” after {turns turn}. Won by {winners|, }.",
            title,
            turns,
            winners
        )
    }

    fn seat_inputs(&self, inputs: &Inputs, seat: usize) -> Vec<SeatInput> {
        self.inputs_of_seat(inputs, seat)
    }

    fn reply_form(&self, seat: usize) -> String {
        canonical(&self.form(seat))
    }

    fn refuses(&self, seat: usize, input: Json<'_>) -> bool {
        self.refuses_act(seat, input)
    }

    fn seat_replies(transcript: &Transcript, seat: usize) -> Vec<(Digest, &Reply)> {
        Exchange::replies_of(&transcript.exchanges, seat)
    }

    fn roles(header: &Header<Setup>) -> Vec<usize> {
        let roles = header.setup.scenario.role_assignment.as_ref();
        roles.map(|roles| dealt_places(roles, &header.key)).unwrap_or_default()
    }

    fn scope() -> Option<Message> {
        Some(message!(
            "scenario.scope",
            "That covers the deal, every count and every death. Narration and speech are recorded, but not checked."
        ))
    }

    fn audit_header(&mut self, header: &Header<Setup>, private: Json<'_>) -> Result<(), Message> {
        let briefings = Briefings::disclosed(&header.setup, private)?;
        if briefings.as_ref().is_some_and(|it| it.version != Version::First) {
            self.instructions = Instructions::disclosed(&header.seats, private)?;
        }
        self.audit = briefings.map(Audit::new);
        Ok(())
    }

    fn audit_turn(
        &mut self,
        inputs: &Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        let Some(mut audit) = self.audit.take() else { return Ok(None) };
        let transcript = audit.turn(self, inputs, private);
        self.audit = Some(audit);
        transcript
    }
}
