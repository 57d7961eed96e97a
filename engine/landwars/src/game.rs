//! A game under way, as the log sees it.

use gyoji_core::{
    Digest, Game, Header, Instructions, Json, Key, Message, Reply, SeatInput, Succession,
    SuccessorCheck, inert, message, seated,
};
use gyoji_research::Identity;

use crate::{
    Coverage, Event, Fault, Input, Inputs, LegalOrders, Outcome, PerSeat, Seat, Setup, Sheet,
    State, TURNS, ViewKind,
    recent::Recent,
    setup::starting_board,
    transcript::{Audit, Transcript, Version},
};

const DRAW_STREAM: u64 = 2;
/// How many replies a seat may give on one turn.
const TRIES: usize = 2;

#[derive(Clone, Debug)]
pub struct LandWars {
    pub(crate) names: PerSeat<String>,
    /// Set in an experiment, whose seats are not told the players' names.
    pub(crate) is_blind: bool,
    pub(crate) immune: Option<Seat>,
    pub(crate) open_start: bool,
    pub(crate) view_kind: ViewKind,
    /// Whether it began on the board of the game before.
    pub(crate) is_inherited: bool,
    pub(crate) state: State,
    pub(crate) recent: Recent,
    /// It is set from a header whose transcript is of a known version.
    pub(crate) audit: Option<Box<Audit>>,
    pub(crate) instructions: Instructions,
    turns_played: u32,
    coverage: Coverage,
    /// The order that breaks a full tie. It is drawn on the last turn.
    draw: Option<[Seat; Seat::COUNT]>,
}

impl LandWars {
    pub fn turns_played(&self) -> u32 {
        self.turns_played
    }

    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Of a game that a verifier has replayed, if its log discloses a version that is known.
    pub(crate) fn transcript_version(&self) -> Option<Version> {
        Some(self.audit.as_ref()?.preamble.version)
    }

    /// What each seat's input orders, the fallback's included.
    pub fn orders(&self, inputs: &Inputs) -> Result<PerSeat<LegalOrders>, Message> {
        let board = &self.state.board;
        let mut orders = PerSeat::default();
        for (seat, input) in inputs.iter() {
            orders[seat] = match input {
                Input::Player(sheet) => {
                    sheet.validate(board, seat).map_err(|faults| illegal(seat, &faults))?
                }
                Input::Fallback(_) => LegalOrders::fallback(board, seat),
            };
        }
        Ok(orders)
    }

    /// Plays a turn. `authors` are the seats whose orders are their own.
    pub(crate) fn advance(
        &mut self,
        orders: &PerSeat<LegalOrders>,
        authors: impl Iterator<Item = Seat>,
        key: &Key,
    ) -> Vec<Event> {
        self.turns_played += 1;
        authors.for_each(|seat| self.coverage.note(seat, self.turns_played));
        if self.turns_played == TURNS {
            key.stream(DRAW_STREAM).shuffle(self.draw.insert(Seat::ALL));
        }
        self.state.resolve(orders, key)
    }
}

fn illegal(seat: Seat, faults: &[Fault]) -> Message {
    let faults = Vec::from_iter(faults.iter().map(Fault::message));
    message!("landwars.sheet.illegal", "the sheet is not legal ({faults|; })", faults).in_seat(seat)
}

impl Game for LandWars {
    const NAME: &'static str = "landwars";
    const RULES: i64 = 1;
    const LATEST_RULES: i64 = 3;
    const CHECK_SUCCESSOR: Option<SuccessorCheck<Self>> =
        Some(|own, next| own.1.handover(own.0).check_successor(&next.1.handover(next.0)));

    type Setup = Setup;
    type Inputs = Inputs;
    type Events = Vec<Event>;
    type State = State;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn rules(setup: &Setup) -> i64 {
        match setup.view {
            ViewKind::Full => 3,
            ViewKind::Narrow if setup.open_start => 2,
            ViewKind::Narrow => 1,
        }
    }

    fn start(header: &Header<Setup>) -> Result<Self, Message> {
        let board = starting_board(header)?;
        Ok(Self {
            names: PerSeat::from_fn(|seat| header.seats[seat.index()].name.clone()),
            is_blind: header.seats.iter().any(Identity::is_in_experiment),
            immune: header.setup.immune,
            open_start: header.setup.open_start,
            view_kind: header.setup.view,
            is_inherited: header.setup.board.is_some(),
            state: State { board, captures: PerSeat::default() },
            recent: Recent::default(),
            audit: None,
            instructions: Instructions::default(),
            turns_played: 0,
            coverage: Coverage::default(),
            draw: None,
        })
    }

    fn apply(&mut self, inputs: &Inputs, key: &Key) -> Result<Vec<Event>, Message> {
        let authors = inputs.iter().filter_map(|(seat, input)| input.sheet().map(|_| seat));
        let events = self.advance(&self.orders(inputs)?, authors, key);
        self.recent.note(self.turns_played, inputs, &events, self.view_kind);
        Ok(events)
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::new(&self.state, self.draw?, self.coverage, self.immune))
    }

    fn decisions(_: &Inputs) -> u32 {
        Seat::COUNT as u32
    }

    fn standings(&self, header: &Header<Setup>) -> Option<Message> {
        let mut cells = Seat::ALL.map(|seat| (seat, self.state().board.cells_of(seat).len()));
        cells.sort_by_key(|&(_, cells)| std::cmp::Reverse(cells));
        let seats = Vec::from(cells.map(|(seat, cells)| {
            let player = seated(&inert(&header.seats[seat.index()].name), seat.index());
            message!("landwars.standings.seat", "{player} {cells}", player, cells)
        }));
        Some(message!("landwars.standings", "Cells: {seats|, }.", seats))
    }

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> Message {
        let name = |seat: Seat| seated(&inert(&header.seats[seat.index()].name), seat.index());
        match outcome.winner.zip(outcome.eliminated) {
            Some((winner, eliminated)) => message!(
                "landwars.summary.won",
                "{winner} wins with {cells cell}; {eliminated} is eliminated.",
                winner = name(winner),
                cells = outcome.standings[0].territories,
                eliminated = name(eliminated)
            ),
            None => message!(
                "landwars.summary.unqualified",
                "Nobody wins: the players gave too few sheets for the game to qualify."
            ),
        }
    }

    fn read_inputs(inputs: Json<'_>) -> Result<Inputs, Message> {
        let entries: Vec<_> = inputs.items().take(Seat::COUNT + 1).collect();
        if entries.len() != Seat::COUNT {
            return Err(message!(
                "landwars.inputs.not_six",
                "inputs is not a list with one entry for each of the six seats"
            ));
        }
        let mut read = PerSeat::from_fn(|_| Input::Fallback(crate::Absence::Missing));
        for (seat, entry) in Seat::ALL.into_iter().zip(entries) {
            read[seat] = Input::read(entry).map_err(|fault| fault.in_seat(seat))?;
        }
        Ok(read)
    }

    fn audit_header(&mut self, header: &Header<Setup>, private: Json<'_>) -> Result<(), Message> {
        self.audit = Audit::begin(&header.setup, private)?.map(Box::new);
        if self.transcript_version().is_some_and(|version| version != Version::Original) {
            self.instructions = Instructions::disclosed(&header.seats, private)?;
        }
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

    fn seat_inputs(&self, inputs: &Inputs, seat: usize) -> Vec<SeatInput> {
        vec![match &inputs.0[seat] {
            Input::Player(sheet) => SeatInput::own(sheet),
            Input::Fallback(why) => SeatInput::fallback(*why, TRIES),
        }]
    }

    fn refuses(&self, seat: usize, input: Json<'_>) -> bool {
        let is_legal = |sheet: Sheet| sheet.validate(&self.state.board, Seat::ALL[seat]).is_ok();
        !input.decode("input").is_ok_and(is_legal)
    }

    fn seat_replies(transcript: &Transcript, seat: usize) -> Vec<(Digest, &Reply)> {
        transcript.seats.0[seat].attempts.iter().map(|it| (it.prompt_hash, &it.reply)).collect()
    }
}
