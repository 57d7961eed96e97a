//! What a referee needs of a game, beyond replaying it. `docs/adding-a-game.md` is the guide.

use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Absence, Digest, Game, Private, Prompt, Recorder, Reply, Salt, Seed};

/// The facts about a game that do not depend on its set-up.
pub struct GameInfo {
    /// As a log's header names it.
    pub name: &'static str,
    /// The versions of its rules that this release plays.
    pub rules: RangeInclusive<i64>,
    /// As a sentence names it.
    pub title: &'static str,
    /// The names of its built-in bots.
    pub bots: Vec<&'static str>,
    /// For each seat, the bot that takes it if nobody else does. Empty if the set-up decides.
    pub stand_ins: Vec<&'static str>,
    /// The rules as a model is told them, unless a roster gives its own words.
    pub briefing: &'static str,
    /// What a progress line calls a reply that is played, and one that is not.
    pub reply_words: [&'static str; 2],
    pub secrets: Secrets,
    /// The member of a question that a [`JoinedBot`] is given.
    pub bots_read: &'static str,
}

impl GameInfo {
    /// With no bots, and a log that is secret while the game runs.
    pub fn of<G: Game>(title: &'static str, briefing: &'static str) -> Self {
        Self {
            name: G::NAME,
            rules: G::RULES..=G::LATEST_RULES,
            title,
            bots: Vec::new(),
            stand_ins: Vec::new(),
            briefing,
            reply_words: ["accepted", "refused"],
            secrets: Secrets::All,
            bots_read: "view",
        }
    }
}

/// What the log of a running game shows that its players may not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    /// So much that nobody may read it before the game is over.
    All,
    /// Only what a spectator may see. It is held back if a player could be one.
    Board,
}

/// A game that a referee can start.
pub trait Playable: Game {
    /// All that the game starts from, beside its seats, seed and briefing. A journal keeps it.
    type Start: Serialize + DeserializeOwned + Send;

    fn info() -> GameInfo;

    /// How it starts if nothing is asked for. `None` if something must be.
    fn usual_start() -> Option<Self::Start>;

    fn setup(start: &Self::Start) -> Self::Setup;

    /// The digest of the game that it follows in a season.
    fn previous(_start: &Self::Start) -> Option<Digest> {
        None
    }

    /// The most turns, or ticks, on which one seat can be asked.
    fn turns_max(&self) -> u32;

    /// Set once the game's own code has failed, so that the game can never go on. Its lines say why.
    fn abort_report(&self) -> Option<String> {
        None
    }

    /// Has built-in bots, named by seat, play a new game to its end, with no prompts or transcript.
    fn play_bots(recorder: &mut Recorder<Self>, bots: &[&str], seed: &Seed) -> Result<(), String>;

    /// One of [`GameInfo::bots`], to play one game at the player's end of a connection, or why it
    /// cannot. `greeting` is null in a game of turns, and `seed` is the player's own.
    fn joined_bot(name: &str, greeting: &Value, seed: Seed) -> Result<JoinedBot, String>;
}

/// A built-in bot that has only what its seat is sent. From [a question](GameInfo::bots_read) it makes
/// the text of a reply or, in real time, from an observation the message that answers it.
///
/// The referee may have sent anything. `None` if the bot cannot play from it.
pub type JoinedBot = Box<dyn FnMut(&Value) -> Option<String>>;

/// What is put to one player.
#[derive(Clone)]
pub struct Request {
    /// For a model.
    pub prompt: Prompt,
    /// The JSON Schema of a reply.
    pub schema: Value,
    /// For a program: the members of its message that are this game's own, such as `view`.
    pub members: Vec<(String, Value)>,
}

/// One try of a seat's, as a transcript records it.
pub trait Attempt: Serialize {
    fn reply(&self) -> Option<&Reply>;

    /// What the player was told, if its reply was not played.
    fn rejection(&self) -> Option<&str>;
}

/// A game whose players answer in text, turn by turn.
///
/// A referee drives a turn with live players, and the verifier with their recorded replies. So a
/// released prompt, and the way that a reply is read, never change. `self` is always the game as it
/// stood before the turn.
pub trait TurnGame: Playable {
    /// Whether the seats answer at once, by one deadline. If not, each question has its own.
    const IS_SIMULTANEOUS: bool;

    /// A turn under way.
    type Turn: Clone + Send;
    type Attempt: Attempt;

    /// The header's private part, which holds what a verifier needs to build the prompts again.
    fn preamble(start: &Self::Start, briefing: &str, salt: Salt) -> Private;

    /// `last` is the transcript of the turn before.
    fn open_turn(
        &self,
        start: &Self::Start,
        briefing: &str,
        last: Option<&Self::Transcript>,
    ) -> Self::Turn;

    /// The seats that are to be asked now. The turn can be finished once there are none.
    fn awaited(&self, turn: &Self::Turn) -> Vec<usize>;

    /// `None` if the seat is not awaited.
    fn request(&self, turn: &Self::Turn, seat: usize) -> Option<Request>;

    /// The kinds of question that a seat may be put in this game, if there can be several, such as
    /// "talk" and "vote". A referee tries a player on each before it plays.
    fn question_kinds(&self, _seat: usize) -> Vec<&'static str> {
        Vec::new()
    }

    /// Which of those an awaited seat is put just now.
    fn question_kind(&self, _turn: &Self::Turn, _seat: usize) -> Option<&'static str> {
        None
    }

    /// The text of a built-in bot's reply for an awaited seat. `None` if no bot has the name.
    fn bot_reply(&self, turn: &Self::Turn, seat: usize, bot: &str, seed: &Seed) -> Option<String>;

    /// Takes the reply of an awaited seat. If it is rejected, the seat may still be awaited.
    fn submit<'a>(
        &self,
        turn: &'a mut Self::Turn,
        seat: usize,
        reply: Reply,
    ) -> Option<&'a Self::Attempt>;

    /// The canonical input that a reply gives, legal or not, by the reader that [`Self::submit`]
    /// uses. A player works it out for itself, from a [`Game::reply_form`] that may be false.
    fn input_of(form: &str, reply: &Reply) -> Option<String>;

    /// False if a game with this start has an older reader than [`Self::input_of`].
    fn can_be_signed(_start: &Self::Start) -> bool {
        true
    }

    /// Stops waiting for an awaited seat. `words` are the referee's account of why.
    fn forfeit(&self, turn: &mut Self::Turn, seat: usize, why: Absence, words: String);

    fn finish(turn: Self::Turn) -> (Self::Inputs, Self::Transcript);

    fn attempts(transcript: &Self::Transcript) -> impl Iterator<Item = &Self::Attempt>;
}
