//! One turn's questions, one at a time. It does no I/O: a referee drives it with live players, and
//! the verifier with recorded replies.

use std::sync::OnceLock;

use gyoji_core::{Prompt, Reply};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Briefings, Exchange, Form, Memories, Silence, Transcript, Version, backstage, prompt, reader,
    recap, schema, seat_prompt,
};
use crate::{Absence, Act, Fault, Inputs, Mode, Move, Phase, Play, Refusal, Told, View};

/// The narrator's seat.
pub const NARRATOR: usize = 1;
/// The tries of a seat that plays a character. The narrator's are in the set-up.
pub(crate) const TRIES: usize = 2;

/// Each method takes the game as it stands before the turn.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    inputs: Inputs,
    transcript: Transcript,
    pending: Vec<Told>,
    /// Of the seat that is being asked: how many replies were refused, and why the last was.
    refused: usize,
    refusals: Vec<Refusal>,
    narrator_is_done: bool,
    asked: usize,
    /// The seats of [`Play::due`], which is worked out once.
    due: OnceLock<Vec<usize>>,
}

pub struct Ask<'a> {
    pub seat: usize,
    /// `None` for the narrator.
    pub who: Option<&'a str>,
    /// What a program is sent: a character's [`View`], or all that a narrator is told.
    pub view: Value,
    pub prompt: Prompt,
    /// The JSON Schema of a model's reply, and that of a program's.
    pub schema: Value,
    pub program_schema: Value,
    /// Why its last reply was refused.
    pub refusals: &'a [Refusal],
}

/// A character's view, with what the transcript adds to it.
#[derive(Serialize)]
struct Facts<'a> {
    #[serde(flatten)]
    view: View<'a>,
    memory: &'a str,
    order: Option<Vec<&'a str>>,
}

/// What a program is sent of an [`Ask`]. Only the character that is to move has refusals or a schema.
#[derive(Serialize)]
pub(crate) struct Observation<'a> {
    who: &'a str,
    view: Facts<'a>,
    refusals: &'a [Refusal],
    schema: Option<Value>,
}

impl Turn {
    /// `memories` are those of the turn before. The default turn is one in which nobody has any.
    pub fn new(memories: Memories) -> Self {
        Self { transcript: Transcript { exchanges: Vec::new(), memories }, ..Self::default() }
    }

    /// The character that is to move, if any is.
    fn mover<'a>(&self, game: &'a Play) -> Option<&'a str> {
        game.setup().character(self.movers_seat(game)?)
    }

    fn movers_seat(&self, game: &Play) -> Option<usize> {
        let seats = || game.due().into_iter().map_while(|who| game.setup().seat(who)).collect();
        self.due.get_or_init(seats).get(self.inputs.moves.len()).copied()
    }

    /// The seat whose answer is needed, or `None` once the turn can be closed.
    pub fn awaits(&self, game: &Play) -> Option<usize> {
        if game.ending().is_some() {
            return None;
        }
        let narrates = game.mode() == Mode::Narrated && !self.narrator_is_done;
        self.movers_seat(game).or(narrates.then_some(NARRATOR))
    }

    /// A character's view just now, with what has been said on this turn at a table.
    pub fn view<'a>(&'a self, game: &'a Play, who: Option<&str>) -> View<'a> {
        game.view(who, &self.pending)
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.inputs.moves
    }

    /// How many questions have been settled on this turn.
    pub fn asked(&self) -> usize {
        self.asked
    }

    fn memory(&self, who: &str) -> &str {
        self.transcript.memories.get(who).map_or("", String::as_str)
    }

    /// A seat's refusals, as its prompt words them.
    fn worded(game: &Play, briefings: &Briefings, refusals: &[Refusal]) -> Vec<Refusal> {
        let worded = |refusal: &Refusal| match briefings.version {
            Version::First => refusal.clone(),
            Version::Second => {
                refusal.fault.clone().renamed(|id| game.unique_name(id).into()).into()
            }
        };
        refusals.iter().map(worded).collect()
    }

    /// `seat` is the one that is awaited.
    pub(crate) fn prompt(&self, game: &Play, briefings: &Briefings, seat: usize) -> Prompt {
        let Prompt { system, user } = self.usual_prompt(game, briefings);
        Prompt { system: game.instructions.after(system, seat), user }
    }

    fn usual_prompt(&self, game: &Play, briefings: &Briefings) -> Prompt {
        let Some(who) = self.mover(game) else {
            return prompt::for_narrator(game, briefings, &self.inputs.moves[0], &self.refusals);
        };
        let (pending, refusals) = (&self.pending, &Self::worded(game, briefings, &self.refusals));
        match briefings.version {
            Version::First => prompt::for_seat(game, briefings, who, pending, refusals),
            Version::Second => {
                seat_prompt::for_seat(game, briefings, who, pending, self.memory(who), refusals)
            }
        }
    }

    fn facts<'a>(&'a self, game: &'a Play, who: &str) -> Facts<'a> {
        let view = self.view(game, Some(who));
        // By night, the order would tell who has a choice to make.
        let is_round = game.mode() == Mode::Table && view.phase == Phase::Talk;
        Facts { view, memory: self.memory(who), order: is_round.then(|| game.due()) }
    }

    pub(crate) fn observation<'a>(
        &'a self,
        game: &'a Play,
        briefings: &Briefings,
        who: &'a str,
    ) -> Observation<'a> {
        let (view, moves) =
            (self.facts(game, who), game.ending().is_none() && self.mover(game) == Some(who));
        let schema = moves.then(|| schema::of_programs_act(briefings.version, game, &view.view));
        Observation { who, view, refusals: if moves { &self.refusals } else { &[] }, schema }
    }

    /// All that an onlooker has been told, this turn's part too.
    pub(crate) fn public_lines(&self, game: &Play) -> Vec<String> {
        recap::public_lines(game, &self.pending)
    }

    pub fn ask<'a>(&'a self, game: &'a Play, briefings: &Briefings) -> Option<Ask<'a>> {
        let (seat, who, version) = (self.awaits(game)?, self.mover(game), briefings.version);
        let (view, schema, program_schema) = match who {
            Some(who) => {
                let facts = self.facts(game, who);
                let for_model = schema::of_act(version, game, &facts.view);
                (json!(facts), for_model, schema::of_programs_act(version, game, &facts.view))
            }
            None => {
                let schema = schema::of_proposal(game);
                (backstage::facts(game, &self.inputs.moves[0]), schema.clone(), schema)
            }
        };
        let (prompt, refusals) = (self.prompt(game, briefings, seat), &self.refusals);
        Some(Ask { seat, who, view, prompt, schema, program_schema, refusals })
    }

    /// The act and any new memory in a reply from the character that is to move, or what is wrong
    /// with it. This uses no try, so a person's slip can be handed back to them.
    pub fn read_act(
        &self,
        game: &Play,
        briefings: &Briefings,
        reply: &Reply,
    ) -> Result<(Act, String), Vec<Fault>> {
        let who = self.mover(game).ok_or_else(Vec::new)?;
        let (act, memory) = reader::act(briefings.version, reply, &Form::of(game, Some(who)))
            .map_err(|why| vec![Fault::Unreadable { why }])?;
        let faults = game.faults_of_act(who, &act);
        if faults.is_empty() { Ok((act, memory)) } else { Err(faults) }
    }

    fn open_exchange(&self, game: &Play, briefings: &Briefings) -> Option<Exchange> {
        let seat = self.awaits(game)?;
        Some(Exchange::asked(seat, &self.prompt(game, briefings, seat)))
    }

    /// Takes the reply of the seat that is awaited. `None` if none is.
    pub fn hear(
        &mut self,
        game: &Play,
        briefings: &Briefings,
        mut reply: Reply,
    ) -> Option<&Exchange> {
        let exchange = self.open_exchange(game, briefings)?;
        if briefings.version == Version::First {
            // The verifier that was released with that version knows no such member.
            reply.reported = None;
        }
        let refusals = self.judge(game, briefings, &reply);
        let rejection = prompt::rejection(&refusals);
        let reasons = refusals.iter().take(prompt::REASONS).map(Refusal::message).collect();
        self.transcript.exchanges.push(Exchange {
            reply: Some(reply),
            rejection,
            reasons,
            ..exchange
        });
        self.transcript.exchanges.last()
    }

    /// As [`Turn::hear`] while a seat is awaited, with no exchange in the transcript. It gives the
    /// rejection, if there is one.
    pub(crate) fn hear_unrecorded(
        &mut self,
        game: &Play,
        briefings: &Briefings,
        reply: &Reply,
    ) -> Option<String> {
        prompt::rejection(&self.judge(game, briefings, reply))
    }

    /// Plays the awaited seat's reply, or gives its refusals as the seat is told them.
    fn judge(&mut self, game: &Play, briefings: &Briefings, reply: &Reply) -> Vec<Refusal> {
        self.asked += 1;
        match self.mover(game) {
            Some(who) => {
                Self::worded(game, briefings, &self.hear_mover(game, briefings, who, reply))
            }
            None => self.hear_narrator(game, briefings.version, reply),
        }
    }

    fn hear_mover(
        &mut self,
        game: &Play,
        briefings: &Briefings,
        who: &str,
        reply: &Reply,
    ) -> Vec<Refusal> {
        match self.read_act(game, briefings, reply) {
            Ok((act, memory)) => {
                if !memory.is_empty() {
                    self.transcript.memories.insert(who.into(), memory);
                }
                self.take(game, Move::new(who, act));
                Vec::new()
            }
            Err(faults) => {
                let refusals = Vec::from_iter(faults.into_iter().map(Refusal::from));
                self.refuse(&refusals);
                if self.refused == TRIES {
                    self.fall_back(game, who, Absence::Invalid);
                }
                refusals
            }
        }
    }

    fn hear_narrator(&mut self, game: &Play, version: Version, reply: &Reply) -> Vec<Refusal> {
        let read = reader::proposal(version, reply, &Form::of(game, None));
        self.inputs.offers.push(reader::offer(&read));
        let refusals = match read {
            Ok(proposal) => game.refusals(&self.inputs.moves[0], &proposal),
            Err(why) => vec![Fault::Unreadable { why }.into()],
        };
        self.narrator_is_done =
            refusals.is_empty() || self.inputs.offers.len() == game.setup().tries as usize;
        if !refusals.is_empty() {
            self.refuse(&refusals);
        }
        refusals
    }

    fn refuse(&mut self, refusals: &[Refusal]) {
        self.refused += 1;
        self.refusals = refusals.into();
    }

    fn take(&mut self, game: &Play, played: Move) {
        // A narrated turn may not be taken, so nothing of it is told before it is.
        if game.mode() == Mode::Table {
            self.pending.extend(game.immediate_events(&played));
        }
        self.inputs.moves.push(played);
        (self.refused, self.refusals) = (0, Vec::new());
    }

    fn fall_back(&mut self, game: &Play, who: &str, why: Absence) {
        self.take(game, Move { fallback: Some(why), ..Move::new(who, Act::default()) });
    }

    /// The awaited seat will not answer. A character falls back; without a narrator, the turn is not taken.
    pub fn give_up(&mut self, game: &Play, briefings: &Briefings, why: Absence, words: String) {
        let Some(exchange) = self.open_exchange(game, briefings) else { return };
        self.asked += 1;
        self.transcript
            .exchanges
            .push(Exchange { silence: Some(Silence { why, words }), ..exchange });
        match self.mover(game) {
            Some(who) => self.fall_back(game, who, why),
            None => self.narrator_is_done = true,
        }
    }

    pub fn close(self) -> (Inputs, Transcript) {
        (self.inputs, self.transcript)
    }
}
