//! A game as a value, and the adapter that makes one of a typed game.

use std::{error::Error, fmt, marker::PhantomData};

use gyoji_core::{
    Conditions, Extras, GameInfo, Instructions, Interpreter, JoinedBot, Kind, MessageReader, Meta,
    Opening, Pins, Planned, Playable, Player, Private, RealTimeGame, Recorder, Reply, Salt, Seed,
    SigningKey, TurnGame, Verifier, canonical,
};
use gyoji_research::{RatingMethod, Results};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Replayed, State, TypedTurns, replayed::Typed};

/// One game, at the versions of its rules that [`GameInfo::rules`] gives.
pub trait Rules: Send + Sync {
    fn info(&self) -> &GameInfo;

    fn is_real_time(&self) -> bool;

    fn rating(&self) -> RatingMethod;

    /// The game's [`Playable::usual_start`], as JSON.
    fn usual_start(&self) -> Option<Value>;

    /// The version of the rules that a start needs, and the canonical text of its set-up.
    fn setup(&self, start: &Value) -> Result<(i64, String), String>;

    /// What a plan records of a start, and the header of its game will show.
    fn conditions(&self, start: &Value, briefing: &str) -> Result<Conditions, String>;

    /// `text` is unpacked.
    fn verify(&self, text: &[u8], pins: &Pins) -> Box<dyn Replayed>;

    /// The game before its first turn, with the header of its log.
    fn start(&self, opening: RawOpening<'_>) -> Result<State, String>;

    /// The canonical input that a reply gives or, in real time, that the message in it gives.
    /// `form` is that of a [`ToSign`](crate::ToSign).
    fn input_of(&self, form: &str, reply: &Reply) -> Option<String>;

    /// How programs' messages are read. `None` in a game of turns.
    fn reader(&self) -> Option<MessageReader>;

    /// `None` in a game of turns, or if that is no greeting.
    fn interpreter(&self, greeting: &str) -> Option<Box<dyn Interpreter>>;

    /// As [`Playable::joined_bot`], for any name.
    fn joined_bot(&self, name: &str, greeting: &Value, seed: Seed) -> Result<JoinedBot, String>;

    /// The whole log of a game between built-in bots, which has no transcript.
    fn play_bots(&self, opening: RawOpening<'_>) -> Result<String, Aborted>;
}

/// A game whose own code failed, so that it can never be finished.
#[derive(Debug)]
pub struct Aborted {
    /// Some lines, each of which is safe to print. The first says why.
    pub report: String,
    /// As far as it came, which may be nowhere.
    pub log: String,
}

impl fmt::Display for Aborted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the game is aborted: {}", self.report.lines().next().unwrap_or_default())
    }
}

impl Error for Aborted {}

/// All that a referee chooses before a game, with the game's own part as JSON.
pub struct RawOpening<'a> {
    pub seats: Vec<Player>,
    /// By seat, the name of its built-in bot if it is one.
    pub bots: Vec<Option<&'a str>>,
    pub start: &'a Value,
    pub briefing: &'a str,
    /// The notes of each seat that has some must hold [their hash](Instructions::note).
    pub instructions: Instructions,
    pub seed: Seed,
    /// For the header's private part.
    pub salt: Salt,
    pub meta: Option<Meta>,
    pub signing_key: Option<SigningKey>,
    pub planned: Option<Planned>,
}

impl<'a> RawOpening<'a> {
    /// For a game that is never kept. Its seats have these names.
    pub fn unsigned(names: &[String], start: &'a Value, briefing: &'a str, seed: Seed) -> Self {
        Self {
            seats: names.iter().map(|name| Player::new(name, Kind::Bot)).collect(),
            bots: vec![None; names.len()],
            start,
            briefing,
            instructions: Instructions::default(),
            seed,
            salt: Salt([0; 32]),
            meta: None,
            signing_key: None,
            planned: None,
        }
    }

    fn record<G: Playable>(
        &self,
        start: &G::Start,
        private: Option<Private>,
    ) -> Result<Recorder<G>, String> {
        let private = private.map(|private| private.with(&self.instructions));
        let opening = Opening {
            seats: self.seats.clone(),
            setup: G::setup(start),
            seed: self.seed,
            previous: G::previous(start),
            signing_key: self.signing_key.clone(),
            planned: self.planned.clone(),
        };
        Ok(Recorder::start(
            opening,
            Extras { meta: self.meta.clone(), private, ..Extras::default() },
        )?)
    }
}

/// The registry's entry for a game of turns.
pub fn turns<G: TurnGame<Transcript: Serialize> + Results>() -> Box<dyn Rules> {
    let start = |opening: RawOpening<'_>| {
        let start = read_start::<G>(opening.start)?;
        let preamble = G::preamble(&start, opening.briefing, opening.salt);
        let recorder = opening.record::<G>(&start, Some(preamble))?;
        let state = TypedTurns::new(recorder, start, opening.briefing, opening.seed);
        Ok(State::Turns(Box::new(state)))
    };
    let cost_micros = |transcript: &G::Transcript| {
        let replies = G::attempts(transcript).filter_map(gyoji_core::Attempt::reply);
        replies.filter_map(|reply| reply.usage.cost_micros).map(u64::from).sum()
    };
    Box::new(Adapter::<G> {
        info: G::info(),
        start,
        preamble: |start, briefing, salt| Some(G::preamble(start, briefing, salt)),
        cost_micros: Some(cost_micros),
        input_of: G::input_of,
        reader: None,
        interpreter: |_| None,
        game: PhantomData,
    })
}

/// The registry's entry for a game in real time.
pub fn real_time<G: RealTimeGame + Results>() -> Box<dyn Rules> {
    let start = |opening: RawOpening<'_>| {
        let start = read_start::<G>(opening.start)?;
        let preamble = G::preamble(&start, opening.briefing, opening.salt);
        let recorder = opening.record::<G>(&start, preamble)?;
        let live = recorder.game().go_live(&start, &opening.bots, &opening.seed)?;
        Ok(State::RealTime { live, log: Box::new(recorder) })
    };
    Box::new(Adapter::<G> {
        info: G::info(),
        start,
        preamble: G::preamble,
        cost_micros: None,
        input_of: |form, message| G::input_of(form, &message.text),
        reader: Some(G::reader()),
        interpreter: G::interpreter,
        game: PhantomData,
    })
}

struct Adapter<G: Playable> {
    info: GameInfo,
    start: fn(RawOpening<'_>) -> Result<State, String>,
    preamble: fn(&G::Start, &str, Salt) -> Option<Private>,
    /// What a turn's replies cost. `None` in real time, where only the ledger is asked.
    cost_micros: Option<fn(&G::Transcript) -> u64>,
    input_of: fn(&str, &Reply) -> Option<String>,
    reader: Option<MessageReader>,
    interpreter: fn(&str) -> Option<Box<dyn Interpreter>>,
    game: PhantomData<fn() -> G>,
}

fn read_start<G: Playable>(start: &Value) -> Result<G::Start, String> {
    G::Start::deserialize(start).map_err(|error| error.to_string())
}

impl<G: Playable + Results> Rules for Adapter<G> {
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn is_real_time(&self) -> bool {
        self.cost_micros.is_none()
    }

    fn rating(&self) -> RatingMethod {
        G::RATING
    }

    fn usual_start(&self) -> Option<Value> {
        G::usual_start().map(|start| serde_json::json!(start))
    }

    fn setup(&self, start: &Value) -> Result<(i64, String), String> {
        let setup = G::setup(&read_start::<G>(start)?);
        Ok((G::rules(&setup), canonical(&setup)))
    }

    fn conditions(&self, start: &Value, briefing: &str) -> Result<Conditions, String> {
        let start = read_start::<G>(start)?;
        let (setup, private) = (G::setup(&start), (self.preamble)(&start, briefing, Salt([0; 32])));
        Ok(Conditions::new(G::rules(&setup), &canonical(&setup), private.as_ref()))
    }

    fn verify(&self, text: &[u8], pins: &Pins) -> Box<dyn Replayed> {
        let replay = Verifier::<G>::new(text).finish(pins);
        Box::new(Typed { replay, cost_micros: self.cost_micros })
    }

    fn start(&self, opening: RawOpening<'_>) -> Result<State, String> {
        (self.start)(opening)
    }

    fn input_of(&self, form: &str, reply: &Reply) -> Option<String> {
        (self.input_of)(form, reply)
    }

    fn reader(&self) -> Option<MessageReader> {
        self.reader
    }

    fn interpreter(&self, greeting: &str) -> Option<Box<dyn Interpreter>> {
        (self.interpreter)(greeting)
    }

    fn joined_bot(&self, name: &str, greeting: &Value, seed: Seed) -> Result<JoinedBot, String> {
        let GameInfo { title, bots, .. } = &self.info;
        if !bots.contains(&name) {
            return Err(format!("the bots of {title} are bot:{}", bots.join(", bot:")));
        }
        G::joined_bot(name, greeting, seed)
    }

    fn play_bots(&self, opening: RawOpening<'_>) -> Result<String, Aborted> {
        let start = read_start::<G>(opening.start);
        let recorder = start.and_then(|start| opening.record::<G>(&start, None));
        let mut recorder = recorder.map_err(|report| Aborted { report, log: String::new() })?;
        let bots = Vec::from_iter(opening.bots.into_iter().flatten());
        G::play_bots(&mut recorder, &bots, &opening.seed).map_err(|fault| Aborted {
            report: recorder.game().abort_report().unwrap_or(fault),
            log: recorder.log().into(),
        })?;
        Ok(recorder.log().into())
    }
}
