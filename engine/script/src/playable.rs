//! A script's game, as a referee plays it.

use gyoji_core::{
    Absence, Exchange, Extras, Game, GameInfo, JoinedBot, Message, Playable, Private, Prompt,
    Recorder, Reply, Request, Salt, Seed, Silence, TurnGame, canonical, count, excerpt, inert,
};
use gyoji_simple::Input;
use serde_json::{Value, json};

use crate::{Data, Failure, ScriptGame, Setup, Transcript, prompt::Question, reply, turn::Turn};

/// It always exists, and a script may bring its own.
pub const RANDOM_BOT: &str = "random";

/// How many of the last turns the report of a failure lists. The log has them all.
const REPORTED_TURNS: usize = 200;

impl ScriptGame {
    pub fn question(&self, seat: usize) -> Result<Question, Failure> {
        self.with_view(seat, Question::new)
    }

    /// A legal move of a bot's, for a seat that is to move. Its dice tell it nothing of the game's.
    pub fn bot_move(&self, seat: usize, bot: &str, seed: &Seed) -> Result<Data, Failure> {
        let mut dice = seed.derive("bots").key(self.history().len() as u32).stream(seat as u64);
        self.with_view(seat, |calls, view| {
            let (function, chosen) = if let Some(bot) = calls.script.own_bot(bot) {
                (format!("bots.{bot}"), calls.bot(bot, view, dice)?)
            } else if let Some(chosen) = calls.by_lot(view, &mut dice)? {
                ("moves".into(), chosen)
            } else {
                return calls.fallback(view, dice);
            };
            calls.own_move(&function, view, chosen)
        })
    }

    /// Plays the turn that these bots, by seat, would play in a log of this seed.
    pub fn play_bots_turn(&mut self, bots: &[&str], seed: &Seed) -> Result<(), Message> {
        let key = seed.key(self.history().len() as u32 + 1);
        self.apply(&self.bots_inputs(bots, seed)?, &key).map(drop)
    }

    fn bots_inputs(&self, bots: &[&str], seed: &Seed) -> Result<Vec<Input<Data>>, Failure> {
        let input =
            |&seat: &usize| Ok(Input::new(seat, Ok(self.bot_move(seat, bots[seat], seed)?)));
        self.waiting().iter().map(input).collect()
    }

    /// `None` if the seat is not awaited, or the script has failed.
    pub(crate) fn ask(&self, turn: &Turn, seat: usize) -> Option<(Question, Prompt)> {
        let question = self.awaited(turn).contains(&seat).then(|| self.question(seat))?.ok()?;
        let title = &self.program().info.title;
        let Prompt { system, user } = question.prompt(title, seat, self.seats(), turn);
        Some((question, Prompt { system: self.instructions.after(system, seat), user }))
    }
}

impl Playable for ScriptGame {
    type Start = Setup;

    fn info() -> GameInfo {
        GameInfo {
            bots: vec![RANDOM_BOT],
            bots_read: "moves",
            ..GameInfo::of::<Self>("a script game", "")
        }
    }

    fn usual_start() -> Option<Setup> {
        None
    }

    fn setup(start: &Setup) -> Setup {
        start.clone()
    }

    fn turns_max(&self) -> u32 {
        self.program().info.turns
    }

    fn abort_report(&self) -> Option<String> {
        let mut lines = vec![self.failure()?.message().to_string()];
        let skipped = self.history().len().saturating_sub(REPORTED_TURNS);
        lines.push(match (self.history().len(), skipped) {
            (0, _) => "No move had been made.".into(),
            (_, 0) => "The moves:".into(),
            _ => format!("The moves, after {}:", count(skipped as u64, "earlier turn")),
        });
        for (turn, played) in (1..).zip(self.history()).skip(skipped) {
            let moves = played
                .iter()
                .map(|own| format!("seat {}: {}", own.seat, excerpt(own.chosen.text())));
            lines.push(format!("  turn {turn}  {}", Vec::from_iter(moves).join("  ")));
        }
        let printed = self.printed();
        lines.extend((!printed.is_empty()).then(|| "The script last printed:".into()));
        lines.extend(printed.lines().map(|line| format!("  {}", inert(line))));
        Some(lines.join("\n"))
    }

    fn play_bots(recorder: &mut Recorder<Self>, bots: &[&str], seed: &Seed) -> Result<(), String> {
        while recorder.game().outcome().is_none() {
            let inputs = recorder.game().bots_inputs(bots, seed).map_err(Message::from)?;
            recorder.play(&inputs, Extras::default())?;
        }
        Ok(())
    }

    /// It is not sent the script, so it can only choose among the moves.
    fn joined_bot(_: &str, _: &Value, seed: Seed) -> Result<JoinedBot, String> {
        let mut dice = seed.derive("bots").key(0).stream(0);
        Ok(Box::new(move |moves| Some(answer(&Data::of(dice.choose(moves.as_array()?)?)?))))
    }
}

fn answer(chosen: &Data) -> String {
    format!("{{\"move\":{chosen}}}")
}

impl TurnGame for ScriptGame {
    const IS_SIMULTANEOUS: bool = true;

    type Turn = Turn;
    type Attempt = Exchange;

    fn preamble(_: &Setup, briefing: &str, salt: Salt) -> Private {
        Private::new(salt, &json!({ "briefing": briefing }))
    }

    fn open_turn(&self, _: &Setup, briefing: &str, last: Option<&Transcript>) -> Turn {
        // If a question cannot be made, the game is aborted before any player is asked.
        self.waiting().iter().for_each(|&seat| drop(self.question(seat)));
        Turn::new(briefing, last.map(|last| last.memories.clone()).unwrap_or_default())
    }

    fn awaited(&self, turn: &Turn) -> Vec<usize> {
        let is_open = |&seat: &usize| self.failure().is_none() && !turn.answers.is_settled(seat);
        self.waiting().iter().copied().filter(is_open).collect()
    }

    fn request(&self, turn: &Turn, seat: usize) -> Option<Request> {
        self.ask(turn, seat).map(|(question, prompt)| question.request(prompt, seat, turn))
    }

    fn bot_reply(&self, _: &Turn, seat: usize, bot: &str, seed: &Seed) -> Option<String> {
        let is_known = bot == RANDOM_BOT || self.program().own_bot(bot).is_some();
        Some(answer(&is_known.then(|| self.bot_move(seat, bot, seed))?.ok()?))
    }

    fn submit<'a>(&self, turn: &'a mut Turn, seat: usize, reply: Reply) -> Option<&'a Exchange> {
        let (_, prompt) = self.ask(turn, seat)?;
        let read = reply::read(&reply).and_then(|answer| {
            self.judge(seat, &answer.chosen)??;
            turn.memories.extend(answer.memory.map(|note| (seat, note.into())));
            Ok(answer.chosen)
        });
        turn.answers.hear(seat, &prompt, reply, read)
    }

    fn input_of(_: &str, reply: &Reply) -> Option<String> {
        Some(canonical(&reply::read(reply).ok()?.chosen))
    }

    fn forfeit(&self, turn: &mut Turn, seat: usize, why: Absence, words: String) {
        if let Some((_, prompt)) = self.ask(turn, seat) {
            turn.answers.forfeit(seat, &prompt, Silence { why, words });
        }
    }

    fn finish(Turn { answers, memories }: Turn) -> (Self::Inputs, Transcript) {
        let (inputs, exchanges) = answers.finish();
        (inputs, Transcript { exchanges, memories })
    }

    fn attempts(transcript: &Transcript) -> impl Iterator<Item = &Exchange> {
        transcript.exchanges.iter()
    }
}
