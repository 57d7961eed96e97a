//! A scenario as a referee plays it.

use gyoji_core::{
    Absence, Exchange, Extras, GameInfo, JoinedBot, Playable, Private, Recorder, Reply, Request,
    Salt, Seed, TurnGame,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Inputs, Mode, PLAYER, Phase, Play, Setup,
    bots::{self, Bot},
    signing,
    transcript::{Ask, Briefings, Memories, Preamble, Transcript, Turn, Version},
};

/// The whole scenario is kept, so that a game goes on as it began whatever becomes of its file.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub setup: Setup,
    pub briefings: Briefings,
}

impl Start {
    /// With the latest transcript.
    pub fn new(setup: Setup, briefing: &str) -> Self {
        Self::with(setup, Briefings::default(), briefing)
    }

    /// A roster's `briefing` takes the place of the narrator's or, at a table, of the seats'.
    pub fn with(setup: Setup, mut briefings: Briefings, briefing: &str) -> Self {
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
    pub(crate) briefings: Briefings,
}

impl BriefedTurn {
    pub(crate) fn new(briefings: &Briefings, memories: Memories) -> Self {
        Self { turn: Turn::new(memories), briefings: briefings.clone() }
    }
}

/// The narrator needs no bot to play a character, so its seat has the usual one.
fn bot_named(name: &str) -> Option<Bot> {
    Bot::named(name).or((name == bots::NARRATOR).then(Bot::default))
}

/// What a question is called, by the phase in which it has choices to make.
fn kind_of_question(game: &Play, seat: usize, phase: Phase) -> &'static str {
    match (game.setup().character(seat), phase) {
        (Some(_), Phase::Talk) => "talk",
        (Some(_), Phase::Vote) => "vote",
        (Some(_), Phase::Night) => "night",
        (None, Phase::Talk) => "narration",
        (None, Phase::Vote) => "narrated vote",
        (None, Phase::Night) => "narrated night",
    }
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

    fn joined_bot(name: &str, _: &Value, seed: Seed) -> Result<JoinedBot, String> {
        let why =
            "it needs the scenario's hidden rules, which no seat is sent. The referee can seat it";
        Ok(Bot::named(name).ok_or(why)?.joined(seed))
    }
}

impl TurnGame for Play {
    const IS_SIMULTANEOUS: bool = false;

    type Turn = BriefedTurn;
    type Attempt = Exchange;

    fn preamble(start: &Start, _: &str, salt: Salt) -> Private {
        Private::new(salt, &Preamble { transcript: &start.briefings })
    }

    fn open_turn(&self, start: &Start, _: &str, last: Option<&Transcript>) -> BriefedTurn {
        BriefedTurn::new(&start.briefings, last.map(|it| it.memories.clone()).unwrap_or_default())
    }

    fn awaited(&self, open: &BriefedTurn) -> Vec<usize> {
        Vec::from_iter(open.turn.awaits(self))
    }

    fn request(&self, open: &BriefedTurn, seat: usize) -> Option<Request> {
        let ask = open.turn.ask(self, &open.briefings).filter(|ask| ask.seat == seat)?;
        let Ask { who, view, prompt, schema, program_schema, refusals, .. } = ask;
        let members = vec![
            ("who".into(), json!(who)),
            ("view".into(), view),
            ("refusals".into(), json!(refusals)),
            ("schema".into(), program_schema),
        ];
        Some(Request { prompt, schema, members })
    }

    /// Any seat may be dealt any role, so none is spared a question that its own role never meets.
    fn question_kinds(&self, seat: usize) -> Vec<&'static str> {
        let scenario = self.scenario();
        let phases = [
            Some(Phase::Talk),
            scenario.has_open_vote().then_some(Phase::Vote),
            scenario.has_secret_choices().then_some(Phase::Night),
        ];
        phases.into_iter().flatten().map(|phase| kind_of_question(self, seat, phase)).collect()
    }

    fn question_kind(&self, _: &BriefedTurn, seat: usize) -> Option<&'static str> {
        let character = self.setup().character(seat);
        let chooses = |who: &str| character.map_or(who != PLAYER, |own| own == who);
        let has_choice = self.scenario().awaited(&self.state).iter().any(|(who, _)| chooses(who));
        Some(kind_of_question(self, seat, if has_choice { self.phase } else { Phase::Talk }))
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

    fn input_of(form: &str, reply: &Reply) -> Option<String> {
        signing::input_of(form, reply)
    }

    fn can_be_signed(start: &Start) -> bool {
        start.briefings.version == Version::Second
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
