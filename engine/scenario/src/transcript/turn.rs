//! One turn's questions, one at a time. It does no I/O: a referee drives it with live players, and
//! the verifier with recorded replies.

use gyoji_core::{Prompt, Reply};
use serde_json::Value;

use super::{Briefings, Exchange, Silence, Transcript, backstage, prompt, reader, schema};
use crate::{Absence, Act, Fault, Inputs, Mode, Move, Offer, Play, Refusal, Told, View};

/// The narrator's seat.
pub const NARRATOR: usize = 1;
/// The tries of a seat that plays a character. The narrator's are in the set-up.
const TRIES: usize = 2;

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
}

pub struct Ask<'a> {
    pub seat: usize,
    /// `None` for the narrator.
    pub who: Option<&'a str>,
    /// What a program is sent: a character's [`View`], or all that a narrator is told.
    pub view: Value,
    pub prompt: Prompt,
    /// The JSON Schema of a reply.
    pub schema: Value,
    /// Why its last reply was refused.
    pub refusals: &'a [Refusal],
}

impl Turn {
    /// The character that is to move, if any is.
    fn mover<'a>(&self, game: &'a Play) -> Option<&'a str> {
        game.due().get(self.inputs.moves.len()).copied()
    }

    /// The seat whose answer is needed, or `None` once the turn can be closed.
    pub fn awaits(&self, game: &Play) -> Option<usize> {
        if game.ending().is_some() {
            return None;
        }
        match self.mover(game) {
            Some(who) => game.setup().seat(who),
            None => (game.mode() == Mode::Narrated && !self.narrator_is_done).then_some(NARRATOR),
        }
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
        self.transcript.exchanges.len()
    }

    fn prompt(&self, game: &Play, briefings: &Briefings) -> Prompt {
        match self.mover(game) {
            Some(who) => prompt::for_seat(game, briefings, who, &self.pending, &self.refusals),
            None => prompt::for_narrator(game, briefings, &self.inputs.moves[0], &self.refusals),
        }
    }

    pub fn ask<'a>(&'a self, game: &'a Play, briefings: &Briefings) -> Option<Ask<'a>> {
        let (seat, who) = (self.awaits(game)?, self.mover(game));
        let (view, schema) = match who.map(|who| self.view(game, Some(who))) {
            Some(view) => (serde_json::json!(view), schema::of_act(&view)),
            None => (backstage::facts(game, &self.inputs.moves[0]), schema::of_proposal(game)),
        };
        Some(Ask {
            seat,
            who,
            view,
            prompt: self.prompt(game, briefings),
            schema,
            refusals: &self.refusals,
        })
    }

    /// The act in a reply from the character that is to move, or what is wrong with it. This uses no
    /// try, so a person's slip can be handed back to them.
    pub fn read_act(&self, game: &Play, reply: &Reply) -> Result<Act, Vec<Fault>> {
        let who = self.mover(game).ok_or_else(Vec::new)?;
        let act = reader::act(reply, &game.view_with(Some(who), [].iter(), None))
            .map_err(|why| vec![Fault::Unreadable { why }])?;
        let faults = game.faults_of_act(who, &act);
        if faults.is_empty() { Ok(act) } else { Err(faults) }
    }

    fn open_exchange(&self, game: &Play, briefings: &Briefings) -> Option<Exchange> {
        Some(Exchange::asked(self.awaits(game)?, &self.prompt(game, briefings)))
    }

    /// Takes the reply of the seat that is awaited. `None` if none is.
    pub fn hear(&mut self, game: &Play, briefings: &Briefings, reply: Reply) -> Option<&Exchange> {
        let exchange = self.open_exchange(game, briefings)?;
        let refusals = match self.mover(game) {
            Some(who) => self.hear_mover(game, who, &reply),
            None => self.hear_narrator(game, &reply),
        };
        let rejection = (!refusals.is_empty()).then(|| prompt::reasons(&refusals));
        let reasons = refusals.iter().take(prompt::REASONS).map(Refusal::message).collect();
        self.transcript.exchanges.push(Exchange {
            reply: Some(reply),
            rejection,
            reasons,
            ..exchange
        });
        self.transcript.exchanges.last()
    }

    fn hear_mover(&mut self, game: &Play, who: &str, reply: &Reply) -> Vec<Refusal> {
        match self.read_act(game, reply) {
            Ok(act) => {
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

    fn hear_narrator(&mut self, game: &Play, reply: &Reply) -> Vec<Refusal> {
        let (refusals, offer) = match reader::proposal(reply, game.scenario()) {
            Ok(proposal) => {
                (game.refusals(&self.inputs.moves[0], &proposal), Offer::Read(proposal))
            }
            Err(why) => {
                let offer = Offer::Unread { unread: why.to_string() };
                (vec![Fault::Unreadable { why }.into()], offer)
            }
        };
        self.inputs.offers.push(offer);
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
