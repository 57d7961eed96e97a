//! Plays any game in this process, with scripted players, and keeps all that they are sent.

use std::mem;

use gyoji_core::{
    Absence, Extras, Finish, LiveMatch, Meta, Pins, Reply, Request, Salt, Seed, SigningKey,
    TickAnswer, TickReply, Usage, Verdict,
};
use gyoji_games::{Closing, RawOpening, State, TickLog, ToSign, TurnState};
use serde_json::{Value, json};

use crate::{forge::SECRET, samples::Sample};

pub enum Answer {
    /// What the seat's built-in bot would say.
    Bot,
    Text(String, Finish),
    Silence(Absence),
}

pub struct Script<'a> {
    pub seed: Seed,
    /// Play stops after so many turns, or ticks.
    pub turns_max: u32,
    /// The seat whose messages are kept, or `None` for all. It is asked last where there is a choice,
    /// so that the others' answers could reach it.
    pub viewer: Option<usize>,
    /// It is given the turn, from 0, and the seat.
    pub answer: &'a mut dyn FnMut(u32, usize) -> Answer,
}

#[derive(Default)]
pub struct Played {
    pub log: String,
    pub sent: Vec<String>,
    /// Each reply that is recorded, with its seat and its turn, from 0, or its tick.
    pub replies: Vec<(u32, usize, String)>,
}

/// The salt of a record, counted from the header's 0.
pub fn salt(record: u32) -> Salt {
    Salt(Seed::from_text("salts").key(record).0)
}

pub fn seed(number: u32) -> Seed {
    Seed::from_text(&format!("conformance {number}"))
}

impl<'a> Script<'a> {
    /// A whole game, in which every seat is watched.
    pub fn new(seed: Seed, answer: &'a mut dyn FnMut(u32, usize) -> Answer) -> Self {
        Self { seed, turns_max: u32::MAX, viewer: None, answer }
    }

    fn watches(&self, seat: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == seat)
    }
}

impl Sample<'_> {
    pub fn verify(&self, log: &str) -> Verdict {
        self.rules.verify(log.as_bytes(), &Pins::default()).verdict().clone()
    }

    pub fn play(&self, script: Script<'_>) -> Played {
        self.play_from(self.begin(script.seed), script)
    }

    pub fn play_from(&self, state: State, script: Script<'_>) -> Played {
        match state {
            State::Turns(state) => self.play_turns(state, script),
            State::RealTime { live, log } => self.play_ticks(live, log, script),
        }
    }

    /// Whether every answer of every seat is recorded as a reply.
    pub fn has_whole_transcript(&self) -> bool {
        match self.begin(seed(0)) {
            State::Turns(_) => true,
            State::RealTime { live, .. } => (0..self.bots.len()).all(|it| live.is_transcribed(it)),
        }
    }

    fn begin(&self, seed: Seed) -> State {
        self.rules.start(self.opening(seed)).unwrap()
    }

    pub fn opening(&self, seed: Seed) -> RawOpening<'_> {
        let names = Vec::from_iter((0..self.bots.len()).map(|seat| format!("player {seat}")));
        RawOpening {
            bots: self.bots.iter().copied().map(Some).collect(),
            salt: salt(0),
            signing_key: Some(SigningKey::new(SECRET)),
            ..RawOpening::unsigned(&names, &self.start, self.rules.info().briefing, seed)
        }
    }

    fn play_turns(&self, mut state: Box<dyn TurnState>, script: Script<'_>) -> Played {
        let mut played = Played::default();
        while !state.is_over() && state.turns() < script.turns_max {
            let turn = state.turns();
            assert!(turn < state.turns_max(), "{}: the game does not end", self.name);
            let mut questions = 0..100 * self.bots.len();
            let is_last = |&seat: &usize| script.viewer == Some(seat);
            while let Some(seat) = state.awaited().into_iter().min_by_key(is_last) {
                assert!(questions.next().is_some(), "{}: turn {turn} does not end", self.name);
                if script.watches(seat) {
                    // The rest of what a player signs is hashes, which differ from game to game.
                    let ToSign { turn, replies, form, .. } = state.to_sign(seat);
                    let signed = json!([turn, replies, form]).to_string();
                    played.sent.push(as_text(&state.request(seat).unwrap()) + &signed);
                }
                let (text, finish) = match (script.answer)(turn, seat) {
                    Answer::Bot => {
                        (state.bot_reply(seat, self.bots[seat]).unwrap(), Finish::Complete)
                    }
                    Answer::Text(text, finish) => (text, finish),
                    Answer::Silence(why) => {
                        state.forfeit(seat, why, "it said nothing".into());
                        continue;
                    }
                };
                played.replies.push((turn, seat, text.clone()));
                state.submit(seat, Reply::new(text, finish, Usage::default())).unwrap();
            }
            state.finish_turn(Closing::new(salt(turn + 1), Meta::new(&json!({})))).unwrap();
        }
        Played { log: state.log().into(), ..played }
    }

    fn play_ticks(
        &self,
        mut live: Box<dyn LiveMatch>,
        mut log: Box<dyn TickLog>,
        script: Script<'_>,
    ) -> Played {
        let seats = 0..self.bots.len();
        let watched = Vec::from_iter(seats.clone().filter(|&seat| script.watches(seat)));
        let mut sent = Vec::from_iter(watched.iter().map(|&seat| live.greeting(seat)));
        let (mut ticks, mut replies, mut recorded) = (Vec::new(), Vec::new(), Vec::new());
        let has_transcript = seats.clone().any(|seat| live.is_transcribed(seat));
        // A seat that must give replies repeats what its bot does in a match between bots alone.
        let State::RealTime { live: mut of_bots, .. } = self.begin(script.seed) else { panic!() };
        while !live.is_over() && live.tick() < script.turns_max {
            let tick = live.tick();
            assert!(tick < log.ticks_max(), "{}: the game does not end", self.name);
            sent.extend(watched.iter().map(|&seat| live.observation(seat, 0)));
            // A model's prompt is long, so only some are made.
            if tick.is_multiple_of(33) {
                sent.extend(watched.iter().map(|&seat| as_text(&live.request(seat, ""))));
            }
            let bots_tick: Option<Value> = has_transcript.then(|| {
                let tick = of_bots.advance(seats.clone().map(|_| TickAnswer::OfBot).collect());
                serde_json::from_str(tick.unwrap().get()).unwrap()
            });
            let answers = Vec::from_iter(seats.clone().map(|seat| {
                let is_transcribed = live.is_transcribed(seat);
                let (text, finish) = match ((script.answer)(tick, seat), &bots_tick) {
                    (Answer::Bot, Some(actions)) if is_transcribed => {
                        let memory = format!("Tick {tick} is played.");
                        let reply = json!({ "actions": actions[seat], "memory": memory });
                        (reply.to_string(), Finish::Complete)
                    }
                    (Answer::Bot, _) => return TickAnswer::OfBot,
                    (Answer::Text(text, finish), _) => (text, finish),
                    (Answer::Silence(why), _) => return TickAnswer::Absent(why),
                };
                let reply = Reply::new(text, finish, Usage::default());
                if is_transcribed {
                    let prompt = live.request(seat, self.rules.info().briefing).prompt;
                    let (prompt_hash, reply) = (Some(prompt.hash()), reply.clone());
                    recorded.push((tick, seat, reply.text.clone()));
                    let seat = seat as u32;
                    replies.push(TickReply { tick, seat, prompt_hash, reply, abridged: false });
                }
                live.read_reply(seat, &reply)
            }));
            ticks.push(live.advance(answers).unwrap());
            if live.ends_a_record() {
                let private = has_transcript
                    .then(|| TickReply::private_part(mem::take(&mut replies), salt(tick + 1)));
                log.record(&mem::take(&mut ticks), Extras { private, ..Extras::default() })
                    .unwrap();
            }
        }
        sent.extend(watched.iter().filter_map(|&seat| live.farewell(seat)));
        Played { log: log.log().into(), sent, replies: recorded }
    }
}

fn as_text(Request { prompt, schema, members }: &Request) -> String {
    serde_json::to_string(&(prompt, schema, members)).unwrap()
}
