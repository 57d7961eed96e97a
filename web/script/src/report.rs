//! What the page asks of the worker, and what it is told. Both go as JSON.

use gyoji_core::{Absence, Digest, Reply, Sentence};
use gyoji_web_pictures::Drawn;
use serde::{Deserialize, Serialize};

/// What is known of a game without choosing a turn.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    /// It tells one game from another.
    pub header: Digest,
    pub title: String,
    pub hash: Digest,
    pub source: String,
    pub rules: String,
    pub is_public: bool,
    /// Each name with its value in words.
    pub options: Vec<(String, String)>,
    /// How many hold.
    pub turns: usize,
    /// How many turns are listed at once.
    pub page_turns: usize,
    pub fallbacks: usize,
    /// Only a verified log has one.
    pub ending: Option<Ending>,
    pub notes: Vec<Notes>,
    /// By seat, the models that answered and their hosts.
    pub answered_by: Vec<(Vec<String>, Vec<String>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    pub scores: Vec<i64>,
    pub summary: Option<String>,
}

/// A record's `meta`, as each name with its value.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub of: Noted,
    pub members: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Noted {
    Game,
    Seat(usize),
    Turn(usize),
    End,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// It is answered by a [`Frame`].
    Frame { turn: usize, seat: Option<usize> },
    /// It is answered by the [`Move`]s of that page of turns, counting from 0.
    Moves { page: usize },
}

/// The game after a turn, as a seat or an onlooker sees it.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub turn: usize,
    pub seat: Option<usize>,
    pub drawn: Drawn,
    pub moves: Vec<Move>,
    pub private: Private,
    pub notes: Option<Notes>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub turn: usize,
    pub seat: usize,
    pub words: String,
    /// Set if it is the fallback's.
    pub absence: Option<Absence>,
}

/// A turn's prompts and replies, or why there are none to show.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Private {
    Absent,
    Withheld,
    Unchecked,
    Checked(Vec<Exchange>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub seat: usize,
    pub prompt: String,
    pub reply: Option<Reply>,
    pub rejection: Option<Sentence>,
    pub silence: Option<String>,
}

impl gyoji_core::Attempt for Exchange {
    fn reply(&self) -> Option<&Reply> {
        self.reply.as_ref()
    }

    fn rejection(&self) -> Option<&str> {
        Some(self.rejection.as_ref()?.0.english())
    }
}

impl Private {
    pub fn exchanges(&self) -> &[Exchange] {
        if let Self::Checked(exchanges) = self { exchanges } else { &[] }
    }
}
