//! A scenario as a referee plays it.

use gyoji_core::{
    Absence, Exchange, Extras, GameInfo, Playable, Private, Recorder, Reply, Request, Salt, Seed,
    Transcript, TurnGame,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Inputs, Mode, Play, Setup,
    bots::{self, Bot},
    transcript::{Ask, Briefings, Preamble, Turn},
};

/// The whole scenario is kept, so that a game goes on as it began whatever becomes of its file.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub setup: Setup,
    pub briefings: Briefings,
}

impl Start {
    /// A roster's briefing is the narrator's or, at a table, the seats'.
    pub fn new(setup: Setup, briefing: &str) -> Self {
        let mut briefings = Briefings::default();
        match setup.mode {
            Mode::Narrated => briefings.briefing = briefing.into(),
            Mode::Table => briefings.seat_briefing = briefing.into(),
        }
        Self { setup, briefings }
    }
}

/// A turn, with the briefings that its prompts begin with.
#[derive(Clone)]
pub struct BriefedTurn {
    pub turn: Turn,
    briefings: Briefings,
}

impl BriefedTurn {
    pub(crate) fn new(briefings: &Briefings) -> Self {
        Self { turn: Turn::default(), briefings: briefings.clone() }
    }
}

/// The narrator needs no bot to play a character, so its seat has the usual one.
fn bot_named(name: &str) -> Option<Bot> {
    Bot::named(name).or((name == bots::NARRATOR).then(Bot::default))
}

impl Playable for Play {
    type Start = Start;

    fn info() -> GameInfo {
        GameInfo {
            bots: Bot::ALL.map(Bot::name).into_iter().chain([bots::NARRATOR]).collect(),
            ..GameInfo::of::<Self>("a scenario", "")
        }
    }

    fn usual_start() -> Option<Start> {
        None
    }

    fn setup(start: &Start) -> Setup {
        start.setup.clone()
    }

    fn turns_max(&self) -> u32 {
        self.setup().turns_max
    }

    fn play_bots(recorder: &mut Recorder<Self>, names: &[&str], seed: &Seed) -> Result<(), String> {
        let seated: Option<Vec<_>> = names.iter().map(|name| bot_named(name)).collect();
        let seated = seated.ok_or("a seat has no bot")?;
        let mut rng = seed.derive("bots").key(0).stream(0);
        while recorder.game().ending().is_none() {
            recorder.play(&bots::inputs(recorder.game(), &seated, &mut rng), Extras::default())?;
        }
        Ok(())
    }
}

impl TurnGame for Play {
    const IS_SIMULTANEOUS: bool = false;

    type Turn = BriefedTurn;
    type Attempt = Exchange;

    fn preamble(start: &Start, _: &str, salt: Salt) -> Private {
        Private::new(salt, &Preamble { transcript: &start.briefings })
    }

    fn open_turn(&self, start: &Start, _: &str, _: Option<&Transcript>) -> BriefedTurn {
        BriefedTurn::new(&start.briefings)
    }

    fn awaited(&self, open: &BriefedTurn) -> Vec<usize> {
        Vec::from_iter(open.turn.awaits(self))
    }

    fn request(&self, open: &BriefedTurn, seat: usize) -> Option<Request> {
        let ask = open.turn.ask(self, &open.briefings).filter(|ask| ask.seat == seat)?;
        let Ask { who, view, prompt, schema, refusals, .. } = ask;
        let members = vec![
            ("who", json!(who)),
            ("view", view),
            ("refusals", json!(refusals)),
            ("schema", schema.clone()),
        ];
        Some(Request { prompt, schema, members })
    }

    fn bot_reply(&self, open: &BriefedTurn, _: usize, bot: &str, seed: &Seed) -> Option<String> {
        Some(bots::answer(bot_named(bot)?, self, &open.turn, seed))
    }

    fn submit<'a>(
        &self,
        open: &'a mut BriefedTurn,
        seat: usize,
        reply: Reply,
    ) -> Option<&'a Exchange> {
        open.turn.awaits(self).filter(|&awaited| awaited == seat)?;
        open.turn.hear(self, &open.briefings, reply)
    }

    fn forfeit(&self, open: &mut BriefedTurn, _: usize, why: Absence, words: String) {
        open.turn.give_up(self, &open.briefings, why, words);
    }

    fn finish(open: BriefedTurn) -> (Inputs, Transcript) {
        open.turn.close()
    }

    fn attempts(transcript: &Transcript) -> impl Iterator<Item = &Exchange> {
        transcript.exchanges.iter()
    }
}
