//! Land Wars as a referee plays it.

use gyoji_core::{
    Absence, Digest, GameInfo, JoinedBot, Playable, Private, Recorder, Reply, Request, Salt,
    Secrets, Seed, TurnGame, canonical,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Inputs, LandWars, PerSeat, Seat, Setup, TURNS,
    bots::{self, Bot},
    transcript::{
        Ask, Attempt, BRIEFING, Preamble, Rejection, SCHEMA, Transcript, Turn, Version, read,
    },
};

/// What a game takes over from the one before. The default is a first game's.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub previous: Option<Digest>,
    pub setup: Setup,
    pub memories: PerSeat<String>,
    #[serde(default = "version_of_an_older_journal")]
    pub transcript: Version,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            previous: None,
            setup: Setup::default(),
            memories: PerSeat::default(),
            transcript: Version::LATEST,
        }
    }
}

fn version_of_an_older_journal() -> Version {
    Version::Original
}

fn seat_at(number: usize) -> Option<Seat> {
    Seat::ALL.get(number).copied()
}

impl Playable for LandWars {
    type Start = Start;

    fn info() -> GameInfo {
        GameInfo {
            bots: Bot::ALL.map(Bot::name).into(),
            stand_ins: Bot::PATTERNS.0.map(Bot::name).into(),
            reply_words: ["a legal sheet", "rejected"],
            secrets: Secrets::Board,
            ..GameInfo::of::<Self>("Land Wars", BRIEFING)
        }
    }

    fn usual_start() -> Option<Start> {
        Some(Start::default())
    }

    fn setup(start: &Start) -> Setup {
        start.setup.clone()
    }

    fn previous(start: &Start) -> Option<Digest> {
        start.previous
    }

    fn turns_max(&self) -> u32 {
        TURNS
    }

    fn play_bots(recorder: &mut Recorder<Self>, names: &[&str], seed: &Seed) -> Result<(), String> {
        let named = names.iter().filter_map(|name| Bot::named(name));
        let seated = Vec::from_iter(named).try_into().map_err(|_| "a seat has no bot")?;
        bots::play_into(recorder, PerSeat(seated), seed);
        Ok(())
    }

    fn joined_bot(name: &str, _: &Value, seed: Seed) -> Result<JoinedBot, String> {
        Ok(Bot::named(name).ok_or("there is no such bot")?.joined(seed))
    }
}

impl gyoji_core::Attempt for Attempt {
    fn reply(&self) -> Option<&Reply> {
        Some(&self.reply)
    }

    fn rejection(&self) -> Option<&str> {
        self.rejection.as_deref()
    }
}

impl TurnGame for LandWars {
    const IS_SIMULTANEOUS: bool = true;

    type Turn = Turn;
    type Attempt = Attempt;

    fn preamble(start: &Start, briefing: &str, salt: Salt) -> Private {
        let Start { setup, memories, transcript, .. } = start;
        Private::new(salt, &Preamble::new(*transcript, setup, briefing.into(), memories.clone()))
    }

    fn open_turn(&self, start: &Start, briefing: &str, last: Option<&Transcript>) -> Turn {
        Turn::under(
            start.transcript,
            self,
            briefing,
            last.map(Transcript::memories).as_ref().unwrap_or(&start.memories),
        )
    }

    fn awaited(&self, turn: &Turn) -> Vec<usize> {
        Seat::ALL.into_iter().filter(|&seat| turn.awaits(seat)).map(Seat::index).collect()
    }

    fn request(&self, turn: &Turn, seat: usize) -> Option<Request> {
        let Ask { view, prompt, rejection } = turn.ask(seat_at(seat)?)?;
        let rejection = rejection.as_ref().map(Rejection::for_program);
        Some(Request {
            prompt,
            schema: serde_json::from_str(SCHEMA).expect("the schema is JSON"),
            members: vec![("view".into(), json!(view)), ("rejection".into(), json!(rejection))],
        })
    }

    fn bot_reply(&self, turn: &Turn, seat: usize, bot: &str, seed: &Seed) -> Option<String> {
        Some(canonical(&Bot::named(bot)?.answer(turn.view(seat_at(seat)?), seed)))
    }

    fn submit<'a>(&self, turn: &'a mut Turn, seat: usize, reply: Reply) -> Option<&'a Attempt> {
        turn.hear(seat_at(seat)?, reply)
    }

    fn input_of(_: &str, reply: &Reply) -> Option<String> {
        Some(canonical(&read(Version::Third, reply).ok()?.sheet))
    }

    fn can_be_signed(start: &Start) -> bool {
        start.transcript == Version::Third
    }

    fn forfeit(&self, turn: &mut Turn, seat: usize, why: Absence, words: String) {
        if let Some(seat) = seat_at(seat) {
            turn.give_up(seat, why, words);
        }
    }

    fn finish(turn: Turn) -> (Inputs, Transcript) {
        turn.close()
    }

    fn attempts(transcript: &Transcript) -> impl Iterator<Item = &Attempt> {
        transcript.seats.0.iter().flat_map(|seat| &seat.attempts)
    }
}
