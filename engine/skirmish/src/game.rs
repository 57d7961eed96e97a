//! A match, tick by tick, and as a game of the log format.

use std::sync::Arc;

use gyoji_core::{
    Game, Header, Instructions, Json, Key, Message, SeatInput, ToArgument, Untraced, message,
    seated,
};
use serde::{Deserialize, Serialize};

use crate::{
    Answer, Conduct, Ending, Outcome, STEP_MS, Setup, Slot, Transcript, World, transcript::Audit,
};

#[derive(Clone)]
pub struct Match {
    setup: Arc<Setup>,
    world: World,
    tick: u32,
    conduct: [Conduct; 2],
    outcome: Option<Outcome>,
    /// Set only while a log that has a transcript is verified.
    pub(crate) audit: Option<Box<Audit>>,
    pub(crate) instructions: Instructions,
}

/// One record's inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// For each tick, the answers of slots 1 and 2.
    pub ticks: Vec<[Answer; 2]>,
}

impl Match {
    /// `key` is that of turn 0.
    pub fn new(setup: Setup, key: &Key) -> Result<Self, Message> {
        setup.check()?;
        let world = World::new(&setup, key);
        Ok(Self {
            setup: Arc::new(setup),
            world,
            tick: 0,
            conduct: Default::default(),
            outcome: None,
            audit: None,
            instructions: Instructions::default(),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many ticks have been played, which is the number of the one that is open.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn game_ms(&self) -> u32 {
        self.world.step * STEP_MS
    }

    pub fn conduct(&self, slot: Slot) -> &Conduct {
        &self.conduct[slot as usize]
    }

    pub fn ending(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the ticks so far make whole records.
    pub fn ends_a_record(&self) -> bool {
        self.outcome.is_some() || self.tick.is_multiple_of(self.setup.ticks_per_record())
    }

    /// Plays one tick. It fails, and changes nothing, only for what no referee would record.
    pub fn advance(&mut self, answers: &[Answer; 2]) -> Result<(), Message> {
        if self.outcome.is_some() {
            return Err(message!(
                "skirmish.inputs.after_end",
                "the match was over before tick {tick}",
                tick = self.tick
            ));
        }
        for (seat, (conduct, answer)) in self.conduct.iter().zip(answers).enumerate() {
            conduct.admit(answer).map_err(|fault| on_tick(self.tick, fault).in_seat(seat))?;
        }
        self.world.open_tick();
        for slot in Slot::BOTH {
            let seat = slot as usize;
            self.conduct[seat].hear(
                &answers[seat],
                slot,
                self.tick,
                self.setup.apm,
                &mut self.world,
            );
        }
        self.world.run(self.setup.tick_ms / STEP_MS);
        self.tick += 1;
        self.outcome = self.judge();
        Ok(())
    }

    /// The outcome, if the tick that was just played ends the match.
    fn judge(&self) -> Option<Outcome> {
        let (world, setup) = (self.world(), self.setup());
        let ending = match world.standing() {
            [true, true] if self.tick() < setup.ticks_max() => return None,
            [true, true] => Ending::Time,
            _ => Ending::Destruction,
        };
        let scores = Slot::BOTH.map(|slot| world.score(slot));
        let [one, two] =
            if ending == Ending::Time { scores } else { world.standing().map(i32::from) };
        let conduct = Slot::BOTH.map(|slot| self.conduct(slot));
        Some(Outcome {
            winner: (one != two).then_some(u32::from(two > one)),
            ending,
            ticks: self.tick(),
            game_ms: self.game_ms(),
            scores,
            accepted: conduct.map(|own| own.accepted),
            rejected: conduct.map(|own| own.rejected()),
            passes: conduct.map(|own| own.passes()),
            rated: setup.is_rated(),
            friendly: setup.friendly,
        })
    }
}

pub(crate) fn on_tick(tick: impl ToArgument, fault: Message) -> Message {
    message!("skirmish.inputs.on_tick", "on tick {tick}, {fault}", tick, fault)
}

/// "12:05"
pub fn clock(game_ms: u32) -> String {
    format!("{}:{:02}", game_ms / 60_000, game_ms / 1000 % 60)
}

impl Game for Match {
    const NAME: &'static str = "skirmish";
    const RULES: i64 = 1;
    const TURNS_HAVE_KEYS: bool = false;
    const TURNS_HAVE_EVENTS: bool = false;
    const SIGNS_REPLIES: bool = false;

    type Setup = Setup;
    type Inputs = Inputs;
    type Events = ();
    type State = World;
    type Outcome = Outcome;
    type Transcript = Transcript;

    fn start(header: &Header<Setup>) -> Result<Self, Message> {
        if header.seats.len() != 2 || header.previous.is_some() {
            return Err(message!(
                "skirmish.setup.bad_header",
                "a match of Skirmish has two seats, and follows no other game"
            ));
        }
        Self::new(header.setup.clone(), &header.key)
    }

    fn apply(&mut self, Inputs { ticks }: &Inputs, _: &Key) -> Result<(), Message> {
        let (mut next, whole) = (self.clone(), self.setup.ticks_per_record() as usize);
        ticks.iter().take(whole).try_for_each(|answers| next.advance(answers))?;
        if !(1..=whole).contains(&ticks.len()) || !next.ends_a_record() {
            return Err(message!(
                "skirmish.inputs.wrong_ticks",
                "a record has {whole} ticks, unless the match ends within it",
                whole
            ));
        }
        *self = next;
        Ok(())
    }

    fn state(&self) -> &World {
        &self.world
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.clone()
    }

    fn decisions(inputs: &Inputs) -> u32 {
        2 * inputs.ticks.len() as u32
    }

    fn seat_inputs(&self, inputs: &Inputs, seat: usize) -> Vec<SeatInput> {
        let read = |answers: &[Answer; 2]| match &answers[seat] {
            Answer::Passed(_) => SeatInput::Absent,
            acted => SeatInput::own(acted),
        };
        inputs.ticks.iter().map(read).collect()
    }

    fn untraced(transcript: &Transcript) -> Untraced {
        transcript.untraced
    }

    fn audit_header(&mut self, header: &Header<Setup>, private: Json<'_>) -> Result<(), Message> {
        self.audit = Audit::begin(self, &header.seats, private)?.map(Box::new);
        Ok(())
    }

    fn audit_turn(
        &mut self,
        inputs: &Inputs,
        private: Option<Json<'_>>,
    ) -> Result<Option<Transcript>, Message> {
        let Some(mut audit) = self.audit.take() else { return Ok(None) };
        let transcript = audit.record(self.clone(), inputs, private);
        self.audit = Some(audit);
        transcript
    }

    fn standings(&self, header: &Header<Setup>) -> Option<Message> {
        let [one, two] = Slot::BOTH.map(|slot| {
            let player = seated(&header.seats[slot as usize].name, slot as usize);
            message!(
                "skirmish.standings.seat",
                "{player} {score}",
                player,
                score = self.world().score(slot)
            )
        });
        Some(message!("skirmish.standings", "Scores: {one}, {two}.", one, two))
    }

    fn describe(header: &Header<Setup>, outcome: &Outcome) -> Message {
        let (time, [one, two]) = (clock(outcome.game_ms), outcome.scores);
        let winner =
            outcome.winner.map(|seat| seated(&header.seats[seat as usize].name, seat as usize));
        let result = match (winner, outcome.ending) {
            (Some(winner), Ending::Destruction) => {
                message!(
                    "skirmish.summary.destruction",
                    "{winner} wins at {time}: the other has no building left.",
                    winner,
                    time
                )
            }
            (Some(winner), Ending::Time) => {
                message!(
                    "skirmish.summary.time",
                    "{winner} wins at the time limit, by {high} to {low}.",
                    winner,
                    high = one.max(two),
                    low = one.min(two)
                )
            }
            (None, Ending::Destruction) => {
                message!(
                    "skirmish.summary.draw_by_destruction",
                    "A draw at {time}: neither has a building left.",
                    time
                )
            }
            (None, Ending::Time) => message!(
                "skirmish.summary.draw_on_time",
                "A draw at the time limit, at {score} each.",
                score = one
            ),
        };
        let unrated = (!outcome.rated).then(|| {
            message!("skirmish.summary.unrated", "A slot saw the whole map, so it is not rated.")
        });
        let friendly = outcome.friendly.then(|| {
            message!(
                "skirmish.summary.friendly",
                "It was a friendly match, in which the host could have looked."
            )
        });
        Message::paragraph([result].into_iter().chain(unrated).chain(friendly))
    }

    fn scope() -> Option<Message> {
        Some(message!(
            "skirmish.scope",
            "Whether an answer came late, and what each bot was shown, rest on the referee's word."
        ))
    }
}
