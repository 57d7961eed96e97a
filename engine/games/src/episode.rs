//! A game that a program steps by itself. It keeps only its seed and its replies, from which the
//! referee's own turn and recorder can make its log.

use gyoji_core::{
    Finish, Header, Instructions, Message, Meta, Pins, Player, Prompt, Reply, Salt, Seed,
    Steppable, Usage, canonical, inert,
};
use gyoji_research::Results;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Closing, RawOpening, Rules, State, TurnState, turns};

const OPEN: &str = "a turn is open";
const DIVERGED: &str =
    "the referee did not come to the episode's result, which is a fault of Gyoji's";

/// All that is the same in every episode.
pub struct EpisodeConfig {
    pub seats: Vec<Player>,
    /// By seat, the built-in bot that plays it. The program plays the others.
    pub bots: Vec<Option<String>>,
    /// The game's own [`Start`](gyoji_core::Playable::Start).
    pub start: Value,
    pub briefing: String,
    pub instructions: Instructions,
}

/// Turns an observation of any game into the program's own values, with no text between.
pub trait Observer: 'static {
    type Output;

    fn convert(observation: &impl Serialize) -> Self::Output;
}

/// A reply that was not played.
#[derive(Debug, PartialEq, Eq)]
pub struct Rejected {
    /// What a player is told.
    pub words: String,
    /// Whether that was the seat's last try, so that the fallback moves for it.
    pub falls_back: bool,
}

/// How an episode ended. Lists are by seat.
#[derive(Serialize)]
pub struct Ending {
    pub places: Vec<u32>,
    pub rewards: Vec<f64>,
    /// As the log has it.
    pub result: Value,
    pub summary: String,
}

/// Its methods are those of [`Steppable`]. An error is in words that are safe to print.
pub trait Episode<O: Observer>: Send {
    fn is_simultaneous(&self) -> bool;

    /// Begins a new game. The built-in bots play until the program is awaited.
    fn reset(&mut self, seed: Seed) -> Result<(), String>;

    /// The program's seats that are to answer now. None are once the game is over, or aborted.
    fn awaited(&self) -> &[usize];

    fn observe(&self, seat: usize) -> Result<O::Output, String>;

    /// `None` if the seat is not awaited.
    fn prompt(&self, seat: usize) -> Option<Prompt>;

    /// What a built-in bot would reply for an awaited seat, with its dice from `seed`.
    fn bot_reply(&self, seat: usize, bot: &str, seed: &Seed) -> Result<String, String>;

    /// Takes the reply of an awaited seat, and plays on until the program is awaited again.
    fn step(&mut self, seat: usize, reply: Reply) -> Result<Option<Rejected>, String>;

    /// The program's replies so far, each with its seat. With the seed, they give the episode again.
    fn replies(&self) -> Vec<(usize, &Reply)>;

    fn ending(&self) -> Option<Ending>;

    fn render(&self) -> Result<String, String>;

    /// The unsigned log of a finished episode, which has been verified. `salts` is fresh from the
    /// operating system, and `is_seeded` says whether the seed was made from a text.
    fn record(&self, salts: &Seed, is_seeded: bool) -> Result<String, String>;
}

/// It awaits nobody until it is reset.
pub(crate) fn of<G: Steppable<Transcript: Serialize> + Results, O: Observer>(
    config: EpisodeConfig,
) -> Result<Box<dyn Episode<O>>, String> {
    Ok(Box::new(Typed::<G>::new(turns::<G>(), config)?))
}

struct Typed<G: Steppable> {
    rules: Box<dyn Rules>,
    config: EpisodeConfig,
    start: G::Start,
    header: Header<G::Setup>,
    seed: Seed,
    game: G,
    /// It is taken only while one turn is closed and the next opened.
    turn: Option<G::Turn>,
    turns: u32,
    awaited: Vec<usize>,
    /// The bots' too, in order.
    replies: Vec<(usize, Reply)>,
}

impl<G: Steppable> Typed<G> {
    fn new(rules: Box<dyn Rules>, config: EpisodeConfig) -> Result<Self, String> {
        let start = G::Start::deserialize(&config.start).map_err(|error| error.to_string())?;
        let seed = Seed([0; 32]);
        let header = Header {
            seats: config.seats.clone(),
            setup: G::setup(&start),
            seed_hash: seed.hash(),
            key: seed.key(0),
            signer: None,
            previous: G::previous(&start),
            plan: None,
            seal: None,
            meta: None,
        };
        gyoji_core::check_seats(&header.seats)?;
        let game = G::start(&header)?;
        let turn = Some(game.open_turn(&start, &config.briefing, None));
        let (turns, awaited, replies) = Default::default();
        Ok(Self { rules, config, start, header, seed, game, turn, turns, awaited, replies })
    }

    /// A failure of the game's own code is the true cause of whatever went wrong after it.
    fn or_abort(&self, fault: impl Into<String>) -> String {
        let report = self.game.abort_report();
        report.map_or_else(|| fault.into(), |report| format!("the game is aborted: {report}"))
    }

    fn submit(&mut self, seat: usize, reply: Reply) -> Option<String> {
        let rejection = self.game.submit_unrecorded(self.turn.as_mut().expect(OPEN), seat, &reply);
        self.replies.push((seat, reply));
        rejection
    }

    fn ask_bot(&self, seat: usize, bot: &str, seed: &Seed) -> Result<String, String> {
        let reply = self.game.bot_reply(self.turn(), seat, bot, seed);
        reply.ok_or_else(|| self.or_abort(format!("this game has no bot:{}", inert(bot))))
    }

    fn play_on(&mut self) -> Result<(), String> {
        self.awaited.clear();
        while self.game.outcome().is_none() {
            let awaited = self.game.awaited(self.turn());
            let bot_of = |&seat: &usize| Some((seat, self.config.bots[seat].as_deref()?));
            if let Some((seat, bot)) = awaited.iter().find_map(bot_of) {
                let text = self.ask_bot(seat, bot, &self.seed)?;
                self.submit(seat, Reply::new(text, Finish::Complete, Usage::default()));
            } else if awaited.is_empty() {
                self.finish_turn().map_err(|fault| self.or_abort(fault))?;
            } else {
                self.awaited = awaited;
                break;
            }
        }
        Ok(())
    }

    fn finish_turn(&mut self) -> Result<(), Message> {
        let (inputs, transcript) = G::finish(self.turn.take().expect(OPEN));
        self.turns += 1;
        let key = self.seed.key(if G::TURNS_HAVE_KEYS { self.turns } else { 0 });
        let applied = self.game.apply(&inputs, &key);
        self.open_turn(Some(&transcript));
        applied.map(drop)
    }

    fn open_turn(&mut self, last: Option<&G::Transcript>) {
        self.turn = Some(self.game.open_turn(&self.start, &self.config.briefing, last));
    }

    fn turn(&self) -> &G::Turn {
        self.turn.as_ref().expect(OPEN)
    }

    fn check_awaited(&self, seat: usize) -> Result<(), String> {
        match self.awaited.contains(&seat) {
            true => Ok(()),
            false => Err(self.or_abort(format!("seat {seat} is not asked just now"))),
        }
    }
}

impl<G: Steppable, O: Observer> Episode<O> for Typed<G> {
    fn is_simultaneous(&self) -> bool {
        G::IS_SIMULTANEOUS
    }

    fn reset(&mut self, seed: Seed) -> Result<(), String> {
        self.awaited.clear();
        (self.header.seed_hash, self.header.key) = (seed.hash(), seed.key(0));
        self.game = self.game.restart(&self.header)?;
        self.open_turn(None);
        (self.seed, self.turns) = (seed, 0);
        self.replies.clear();
        self.play_on()
    }

    fn awaited(&self) -> &[usize] {
        &self.awaited
    }

    fn observe(&self, seat: usize) -> Result<O::Output, String> {
        if seat >= self.config.seats.len() {
            return Err(format!("there is no seat {seat}"));
        }
        let observation = self.game.observation(self.turn(), seat);
        Ok(O::convert(&observation.map_err(|fault| self.or_abort(fault))?))
    }

    fn prompt(&self, seat: usize) -> Option<Prompt> {
        let Prompt { system, user } =
            self.awaited.contains(&seat).then(|| self.game.prompt(self.turn(), seat))??;
        Some(Prompt { system: self.config.instructions.after(system, seat), user })
    }

    fn bot_reply(&self, seat: usize, bot: &str, seed: &Seed) -> Result<String, String> {
        self.check_awaited(seat)?;
        self.ask_bot(seat, bot, seed)
    }

    fn step(&mut self, seat: usize, reply: Reply) -> Result<Option<Rejected>, String> {
        self.check_awaited(seat)?;
        let rejected = self.submit(seat, reply).map(|words| Rejected {
            words,
            falls_back: !self.game.awaited(self.turn()).contains(&seat),
        });
        self.play_on().map(|()| rejected)
    }

    fn replies(&self) -> Vec<(usize, &Reply)> {
        let own = self.replies.iter().filter(|(seat, _)| self.config.bots[*seat].is_none());
        own.map(|(seat, reply)| (*seat, reply)).collect()
    }

    fn ending(&self) -> Option<Ending> {
        let outcome = self.game.outcome()?;
        Some(Ending {
            places: self.game.places(&outcome),
            rewards: self.game.rewards(&outcome),
            summary: G::describe(&self.header, &outcome).into(),
            result: json!(outcome),
        })
    }

    fn render(&self) -> Result<String, String> {
        let mut lines = self.game.render(self.turn())?;
        lines.extend(self.game.outcome().map(|it| G::describe(&self.header, &it).into()));
        Ok(Vec::from_iter(lines.iter().map(|line| inert(line))).join("\n"))
    }

    fn record(&self, salts: &Seed, is_seeded: bool) -> Result<String, String> {
        let outcome = self.game.outcome().ok_or_else(|| self.or_abort("the game is not over"))?;
        let EpisodeConfig { seats, start, briefing, instructions, .. } = &self.config;
        let opening = RawOpening {
            seats: seats.clone(),
            instructions: instructions.clone(),
            salt: Salt(salts.key(0).0),
            meta: is_seeded.then(|| Meta::new(&json!({ Meta::SEEDED: true }))),
            ..RawOpening::unsigned(&[], start, briefing, self.seed)
        };
        let State::Turns(mut state) = self.rules.start(opening)? else {
            unreachable!("only a game of turns is stepped")
        };
        finish_turns(&mut *state, salts)?;
        for (seat, reply) in &self.replies {
            state.submit(*seat, reply.clone()).ok_or(DIVERGED)?;
            finish_turns(&mut *state, salts)?;
        }
        let replay = self.rules.verify(state.log().as_bytes(), &Pins::default());
        match replay.verdict().result.as_ref().map(canonical) == Some(canonical(&outcome)) {
            true => Ok(state.log().into()),
            false => Err(DIVERGED.into()),
        }
    }
}

/// Records each turn that awaits nobody.
fn finish_turns(state: &mut dyn TurnState, salts: &Seed) -> Result<(), String> {
    while !state.is_over() && state.awaited().is_empty() {
        let salt = Salt(salts.key(state.turns() + 1).0);
        state.finish_turn(Closing::new(salt, Meta::new(&Map::new())))?;
    }
    Ok(())
}
