//! A game under way, with its log, whatever its type.

use std::{any::Any, collections::BTreeMap};

use gyoji_core::{
    Absence, Attempt, Digest, Extras, LiveMatch, Meta, Playable, Private, ProviderReport, Receipt,
    Recorder, Reply, ReplyHashes, Request, Salt, Seal, Seed, TurnGame,
};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Aborted, ReplyProof, RunningHashes, SignedRun, ToSign, signatures::OpenReplies};

pub enum State {
    Turns(Box<dyn TurnState>),
    /// The two are apart so that a referee can sign and save on another thread than the clock's.
    RealTime {
        live: Box<dyn LiveMatch>,
        log: Box<dyn TickLog>,
    },
}

/// A game of turns, and the turn that is open. Its methods are those of [`TurnGame`].
pub trait TurnState: Any {
    fn is_simultaneous(&self) -> bool;

    /// How many turns have been played.
    fn turns(&self) -> u32;

    fn turns_max(&self) -> u32;

    fn is_over(&self) -> bool;

    fn log(&self) -> &str;

    /// Set once the game's own code has failed.
    fn aborted(&self) -> Option<Aborted>;

    /// None are once the game is over, or aborted.
    fn awaited(&self) -> Vec<usize>;

    fn request(&self, seat: usize) -> Option<Request>;

    fn question_kinds(&self, seat: usize) -> Vec<&'static str>;

    fn question_kind(&self, seat: usize) -> Option<&'static str>;

    fn bot_reply(&self, seat: usize, bot: &str) -> Option<String>;

    /// `None` if the seat is not awaited.
    fn submit(&mut self, seat: usize, reply: Reply) -> Option<Submitted> {
        self.submit_signed(seat, reply, None)
    }

    /// What an awaited seat is told, so that it can sign its reply.
    fn to_sign(&self, seat: usize) -> ToSign;

    /// A reply whose proof does not hold is played as an unsigned one.
    fn submit_signed(
        &mut self,
        seat: usize,
        reply: Reply,
        proof: Option<ReplyProof>,
    ) -> Option<Submitted>;

    fn forfeit(&mut self, seat: usize, why: Absence, words: String);

    /// What a seal of the open turn commits to, once no seat is awaited.
    fn turn_hash(&self, salt: Salt) -> Digest;

    /// Plays the open turn, records it, and opens the next.
    fn finish_turn(&mut self, closing: Closing) -> Result<Played, String>;
}

/// What a turn's record has beside what the rules give.
pub struct Closing {
    /// For its private part.
    pub salt: Salt,
    pub meta: Meta,
    pub seal: Option<Seal>,
}

impl Closing {
    pub fn new(salt: Salt, meta: Meta) -> Self {
        Self { salt, meta, seal: None }
    }
}

/// What the rules made of a reply.
pub struct Submitted {
    /// What the player is told, if the reply is not played.
    pub rejection: Option<String>,
    /// The reply with that verdict, as the log records it.
    pub record: Box<RawValue>,
    /// What that record keeps of the provider's report. An old transcript version keeps nothing.
    pub reported: Option<Box<ProviderReport>>,
    /// Set if the reply is signed, and the log will have the signature.
    pub receipt: Option<Box<Receipt>>,
}

/// A finished turn: a game's `(Inputs, Events, Transcript)`.
pub type Played = Box<dyn Any>;

/// What a [`TurnState`] of `G` is, for the code that shows that game to people.
pub struct TypedTurns<G: TurnGame> {
    pub recorder: Recorder<G>,
    pub turn: G::Turn,
    pub start: G::Start,
    briefing: String,
    seed: Seed,
    /// By seat, in how many records it has had an input.
    own_turns: Vec<u32>,
    replies: BTreeMap<usize, OpenReplies>,
}

/// A turn's private part.
#[derive(Serialize)]
struct Salted<'a, T> {
    #[serde(flatten)]
    transcript: &'a T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reply_salts: Vec<Salt>,
}

/// What a seat is told before its first answer in real time.
fn at_start<G: Playable>(recorder: &Recorder<G>, seat: usize) -> ToSign {
    let (header, seating) = (recorder.header(), recorder.seating(seat));
    let (key, referee, before) = (header.seats[seat].key, header.signer, seating.hash());
    ToSign { seating, key, referee, turn: 0, replies: 0, before, form: String::new() }
}

impl<G: TurnGame> TypedTurns<G> {
    pub(crate) fn new(recorder: Recorder<G>, start: G::Start, briefing: &str, seed: Seed) -> Self {
        let turn = recorder.game().open_turn(&start, briefing, None);
        let (own_turns, replies) = (vec![0; recorder.header().seats.len()], BTreeMap::new());
        Self { recorder, turn, start, briefing: briefing.into(), seed, own_turns, replies }
    }

    /// # Panics
    /// If the state is of another game.
    pub fn of(state: &dyn TurnState) -> &Self {
        (state as &dyn Any).downcast_ref().expect("the state is of this game")
    }

    /// # Panics
    /// If the turn is of another game.
    pub fn played(played: &Played) -> &(G::Inputs, G::Events, G::Transcript) {
        played.downcast_ref().expect("the turn is of this game")
    }

    pub fn game(&self) -> &G {
        self.recorder.game()
    }
}

impl<G: TurnGame<Transcript: Serialize>> TurnState for TypedTurns<G> {
    fn is_simultaneous(&self) -> bool {
        G::IS_SIMULTANEOUS
    }

    fn turns(&self) -> u32 {
        self.recorder.turns()
    }

    fn turns_max(&self) -> u32 {
        self.game().turns_max()
    }

    fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    fn log(&self) -> &str {
        self.recorder.log()
    }

    fn aborted(&self) -> Option<Aborted> {
        Some(Aborted { report: self.game().abort_report()?, log: self.log().into() })
    }

    fn awaited(&self) -> Vec<usize> {
        if self.is_over() { Vec::new() } else { self.game().awaited(&self.turn) }
    }

    fn request(&self, seat: usize) -> Option<Request> {
        self.game().request(&self.turn, seat)
    }

    fn question_kinds(&self, seat: usize) -> Vec<&'static str> {
        self.game().question_kinds(seat)
    }

    fn question_kind(&self, seat: usize) -> Option<&'static str> {
        self.game().question_kind(&self.turn, seat)
    }

    fn bot_reply(&self, seat: usize, bot: &str) -> Option<String> {
        self.game().bot_reply(&self.turn, seat, bot, &self.seed)
    }

    fn to_sign(&self, seat: usize) -> ToSign {
        let first = at_start(&self.recorder, seat);
        ToSign {
            key: first.key.filter(|_| G::can_be_signed(&self.start)),
            turn: self.own_turns[seat],
            replies: self.replies.get(&seat).map_or(0, |replies| replies.count),
            before: self.recorder.digest(),
            form: self.game().reply_form(seat),
            ..first
        }
    }

    fn submit_signed(
        &mut self,
        seat: usize,
        reply: Reply,
        proof: Option<ReplyProof>,
    ) -> Option<Submitted> {
        let signed = proof.and_then(|proof| {
            let (prompt, asked) = (self.request(seat)?.prompt.hash(), self.to_sign(seat));
            let input = G::input_of(&asked.form, &reply);
            let hashes = ReplyHashes::new(prompt, &reply, proof.salt, input.as_deref());
            Some((asked, hashes, proof, input.filter(|it| self.recorder.refuses(seat, it))))
        });
        let attempt = self.recorder.game().submit(&mut self.turn, seat, reply)?;
        let replies = self.replies.entry(seat).or_default();
        replies.count += 1;
        let receipt = signed.and_then(|(asked, hashes, proof, refused)| {
            let holds = replies.add(&asked, hashes, proof, refused);
            holds.then(|| self.recorder.receipt(seat, asked.turn, hashes.reply))?
        });
        Some(Submitted {
            rejection: attempt.rejection().map(Into::into),
            record: to_raw_value(attempt).expect("logged types serialise"),
            reported: attempt.reply().and_then(|reply| reply.reported.clone()),
            receipt: receipt.map(Box::new),
        })
    }

    fn forfeit(&mut self, seat: usize, why: Absence, words: String) {
        if self.awaited().contains(&seat) {
            self.recorder.game().forfeit(&mut self.turn, seat, why, words);
        }
    }

    fn turn_hash(&self, salt: Salt) -> Digest {
        self.recorder.turn_hash(Some(salt), &G::finish(self.turn.clone()).0)
    }

    fn finish_turn(&mut self, Closing { salt, meta, seal }: Closing) -> Result<Played, String> {
        let (inputs, transcript) = G::finish(self.turn.clone());
        let reply_salts = self.replies.values().flat_map(OpenReplies::salts).collect();
        let private = Some(Private::new(salt, &Salted { transcript: &transcript, reply_salts }));
        let signed = self.replies.iter().filter_map(|(&seat, it)| it.signature(seat)).collect();
        let has_input = |seat| !self.game().seat_inputs(&inputs, seat).is_empty();
        let had_inputs = Vec::from_iter((0..self.own_turns.len()).map(has_input));
        let events =
            self.recorder.play(&inputs, Extras { meta: Some(meta), private, seal, signed })?;
        for (turns, had_input) in self.own_turns.iter_mut().zip(had_inputs) {
            *turns += u32::from(had_input);
        }
        self.replies.clear();
        self.turn = self.game().open_turn(&self.start, &self.briefing, Some(&transcript));
        Ok(Box::new((inputs, events, transcript)))
    }
}

/// The log of a match in real time.
pub trait TickLog: Send {
    fn ticks_max(&self) -> u32;

    fn is_over(&self) -> bool;

    fn log(&self) -> &str;

    /// As they are before the first tick.
    fn running_hashes(&self) -> RunningHashes;

    /// For a signature that is in a record.
    fn receipt(&self, signed: &SignedRun) -> Option<Receipt>;

    /// Records the ticks of one record, each as [`LiveMatch::advance`] gave it.
    fn record(&mut self, ticks: &[Box<RawValue>], extras: Extras) -> Result<(), String>;
}

impl<G: Playable> TickLog for Recorder<G> {
    fn ticks_max(&self) -> u32 {
        self.game().turns_max()
    }

    fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    fn log(&self) -> &str {
        Recorder::log(self)
    }

    fn running_hashes(&self) -> RunningHashes {
        let seats = 0..self.header().seats.len();
        RunningHashes::new(seats.map(|seat| at_start(self, seat)).collect())
    }

    fn receipt(&self, signed: &SignedRun) -> Option<Receipt> {
        Recorder::receipt(self, signed.seat, signed.tick, signed.run)
    }

    fn record(&mut self, ticks: &[Box<RawValue>], extras: Extras) -> Result<(), String> {
        let ticks = Vec::from_iter(ticks.iter().map(|tick| tick.get())).join(",");
        let inputs = serde_json::from_str(&format!("{{\"ticks\":[{ticks}]}}"));
        self.play(&inputs.map_err(|error| error.to_string())?, extras)?;
        Ok(())
    }
}
