//! A simple game as a referee plays it. Logs are checked against the words here, so they never change.

use gyoji_core::{
    Absence, Exchange, Extras, Game, GameInfo, JoinedBot, Message, Playable, Private, Prompt,
    Recorder, Reply, Request, Salt, Seed, Silence, Transcript, TurnGame, canonical, try_canonical,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Input, Simple, SimpleGame, Turn, find_answer, game::Setup, no_move};

const BOT: &str = "random";

impl<G: SimpleGame> Simple<G> {
    fn read(&self, seat: usize, reply: &Reply) -> Result<G::Move, Message> {
        let chosen = Self::find_move(reply)?;
        G::check(&self.state.view(seat), &chosen).map(|()| chosen)
    }

    fn find_move(reply: &Reply) -> Result<G::Move, Message> {
        let schema = G::schema();
        let members = schema["properties"].as_object().into_iter().flat_map(|it| it.keys());
        let members = Vec::from_iter(members.map(String::as_str));
        let object = find_answer(reply, &members, &members)?;
        // The words of serde's errors may change with its version, so they are not passed on.
        serde_json::from_value(Value::Object(object)).map_err(|_| no_move())
    }

    fn random_move(&self, seat: usize, seed: &Seed) -> G::Move {
        let mut dice = seed.derive("bots").key(self.turns).stream(seat as u64);
        G::random_move(&self.state.view(seat), &mut dice)
    }
}

impl<G: SimpleGame> Playable for Simple<G> {
    type Start = Setup;

    fn info() -> GameInfo {
        GameInfo {
            bots: vec![BOT],
            stand_ins: vec![BOT; G::SEATS],
            ..GameInfo::of::<Self>(G::TITLE, G::BRIEFING)
        }
    }

    fn usual_start() -> Option<Setup> {
        Some(Setup {})
    }

    fn setup(start: &Setup) -> Setup {
        start.clone()
    }

    fn turns_max(&self) -> u32 {
        G::TURNS
    }

    fn play_bots(recorder: &mut Recorder<Self>, _: &[&str], seed: &Seed) -> Result<(), String> {
        while recorder.game().outcome().is_none() {
            let game = recorder.game();
            let inputs =
                game.movers().map(|seat| Input::new(seat, Ok(game.random_move(seat, seed))));
            recorder.play(&inputs.collect(), Extras::default())?;
        }
        Ok(())
    }

    fn joined_bot(_: &str, _: &Value, seed: Seed) -> Result<JoinedBot, String> {
        let mut dice = seed.derive("bots").key(0).stream(0);
        Ok(Box::new(move |view| {
            try_canonical(&G::random_move(&G::View::deserialize(view).ok()?, &mut dice))
        }))
    }
}

impl<G: SimpleGame> TurnGame for Simple<G> {
    const IS_SIMULTANEOUS: bool = true;

    type Turn = Turn<G::Move>;
    type Attempt = Exchange;

    fn preamble(_: &Setup, briefing: &str, salt: Salt) -> Private {
        Private::new(salt, &json!({ "briefing": briefing }))
    }

    fn open_turn(&self, _: &Setup, briefing: &str, _: Option<&Transcript>) -> Self::Turn {
        Turn::new(briefing)
    }

    fn awaited(&self, turn: &Self::Turn) -> Vec<usize> {
        self.movers().filter(|&seat| !turn.is_settled(seat)).collect()
    }

    fn request(&self, turn: &Self::Turn, seat: usize) -> Option<Request> {
        self.awaited(turn).contains(&seat).then(|| {
            let (view, rejection) = (self.state.view(seat), turn.rejection(seat));
            let mut user = G::prompt(&view);
            if let Some(why) = rejection {
                user += &format!("\n\nYour reply was refused: {why}. This is your last try.");
            }
            Request {
                prompt: Prompt {
                    system: self.instructions.after(turn.briefing.clone(), seat),
                    user,
                },
                schema: G::schema(),
                members: vec![("view".into(), json!(view)), ("rejection".into(), json!(rejection))],
            }
        })
    }

    fn bot_reply(&self, _: &Self::Turn, seat: usize, bot: &str, seed: &Seed) -> Option<String> {
        (bot == BOT).then(|| canonical(&self.random_move(seat, seed)))
    }

    fn submit<'a>(
        &self,
        turn: &'a mut Self::Turn,
        seat: usize,
        reply: Reply,
    ) -> Option<&'a Exchange> {
        let (Request { prompt, .. }, read) = (self.request(turn, seat)?, self.read(seat, &reply));
        turn.hear(seat, &prompt, reply, read)
    }

    fn input_of(_: &str, reply: &Reply) -> Option<String> {
        try_canonical(&Self::find_move(reply).ok()?)
    }

    fn forfeit(&self, turn: &mut Self::Turn, seat: usize, why: Absence, words: String) {
        if let Some(Request { prompt, .. }) = self.request(turn, seat) {
            turn.forfeit(seat, &prompt, Silence { why, words });
        }
    }

    fn finish(turn: Self::Turn) -> (Self::Inputs, Transcript) {
        let (inputs, exchanges) = turn.finish();
        (inputs, Transcript { exchanges })
    }

    fn attempts(transcript: &Transcript) -> impl Iterator<Item = &Exchange> {
        transcript.exchanges.iter()
    }
}
