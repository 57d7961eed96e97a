//! Makes a whole game from the rules of a simple one. `docs/adding-a-game.md` is the guide.
//!
//! The author writes a [`SimpleGame`]. [`Simple`] adds what is the same in all of them: reading
//! replies, a second try, the transcript and its check, a random bot, places and a table of seats.

mod game;
mod input;
mod playable;
mod results;
mod turn;

use gyoji_core::{Digest, Key, Message, Stream};
use gyoji_research::Table;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub use game::{Outcome, Simple, briefing_in, places};
pub use input::Input;
pub use turn::{Turn, find_answer, no_move};

/// A game with a fixed number of seats and no options, which the highest score wins.
///
/// `Self` is the whole state, and is hashed after each turn. Prompts, refusals and the bot are made
/// from a [`Self::View`] alone, so they cannot give away what it leaves out.
pub trait SimpleGame: Serialize + Send + Sized + 'static {
    /// As a command line and a log name it.
    const NAME: &'static str;
    /// As a sentence names it.
    const TITLE: &'static str;
    /// The version. Once it is released, neither the rules nor any word of a prompt may change.
    const RULES: i64;
    const SEATS: usize;
    /// The game ends after so many turns, unless it [is over](Self::is_over) sooner.
    const TURNS: u32;
    /// The rules, as a model is told them.
    const BRIEFING: &'static str;

    /// All that one seat may know. A program is sent it as JSON, and a bot that joins reads it back.
    type View: Serialize + DeserializeOwned;
    /// A reply, which is a JSON object.
    type Move: Clone + Send + Serialize + DeserializeOwned;

    fn start(key: &Key) -> Self;

    /// Whether a seat moves on this turn. Those that do answer at once, unseen by each other.
    fn is_to_move(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, seat: usize) -> Self::View;

    fn prompt(view: &Self::View) -> String;

    /// The JSON Schema of a move. A reply is searched for an object with its `properties`.
    fn schema() -> Value;

    /// Says why a move is illegal. The player is told, and has one more try.
    fn check(view: &Self::View, chosen: &Self::Move) -> Result<(), Message>;

    /// A legal move for `bot:random`. If the bot has joined, the view may be any that can be read.
    fn random_move(view: &Self::View, dice: &mut Stream) -> Self::Move;

    /// Plays a turn. By seat, `moves` has a legal move, or `None` if the seat made none.
    fn play(&mut self, moves: &[Option<Self::Move>], key: &Key);

    fn is_over(&self) -> bool {
        false
    }

    fn score(&self, seat: usize) -> i32;

    /// What `gyoji export` writes of a finished game, beside the table of its seats.
    fn tables(&self, _game: Digest) -> Vec<Table> {
        Vec::new()
    }
}
