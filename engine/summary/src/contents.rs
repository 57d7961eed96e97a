//! What a page can show of one game, whichever game it is, and the trait by which a game gives it.

use gyoji_core::{Digest, Message, Replay, Sentence, Succession};
use gyoji_research::Results;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Sketch;

const QUOTE_CHARACTERS_MAX: usize = 280;
const WORD_BYTES_MAX: usize = 30;

/// A game that a site can show.
pub(crate) trait Summarised: Results {
    /// Whether a page must keep its ending from a reader who has not asked for it.
    const HAS_SPOILERS: bool = false;
    /// Whether its games are chained into seasons.
    const HAS_SEASONS: bool = false;
    /// Whether the site has the evidence and the tables of it.
    const IS_ANALYSED: bool = false;
    /// Its name, unless each game has a title of its own.
    const TITLE: Option<&'static str>;
    const JAPANESE: &'static str;

    type Succession: Succession + Serialize + DeserializeOwned;

    /// `None` if not even the header holds.
    fn succession(replay: &Replay<Self>) -> Option<Self::Succession>;

    /// A copy of the game between two records, if [`Self::contents`] needs those.
    fn still(&self) -> Option<Self> {
        None
    }

    /// A seat's replies in one transcript.
    /// `None` if not even the header holds. It may use the replay up.
    fn contents(replay: Replay<Self>, stills: Vec<Self>) -> Option<Contents>;
}

/// Every seat in it is a place in the log's `seats`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// That of a scenario.
    pub title: Option<String>,
    pub script: Option<ScriptLabel>,
    /// How it ended, or how it stands, in a few words.
    pub headline: Option<Phrase>,
    /// The same in a whole sentence, for a list.
    pub result: Option<Phrase>,
    /// It gives no ending away in a game that has spoilers. Nor do `talk` and `words`.
    pub scene: Scene,
    pub standings: Standings,
    pub moments: Vec<Moment>,
    /// A few things that were said.
    pub talk: Vec<Quote>,
    /// One thing that each player said, if it said any.
    pub words: Vec<Quote>,
    pub eliminated: Option<usize>,
    pub immune: Option<usize>,
    pub newcomer: Option<usize>,
}

/// Which script a game is of, and how it was set up. A page never gives the title without the hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptLabel {
    pub hash: Digest,
    /// These two are its author's words, and are fit to show.
    pub title: String,
    pub options: String,
    pub seats: usize,
    /// Games are rated together only if this is the same.
    pub conditions: Digest,
}

/// Words in which `{2}` stands for the player in seat 2, so that a page can set each name apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phrase(pub Sentence);

impl Phrase {
    pub(crate) fn of(words: Message) -> Option<Self> {
        Some(Self(Sentence(words)))
    }

    /// What to give a message in place of a player's name.
    pub(crate) fn seat(seat: usize) -> String {
        format!("{{{seat}}}")
    }

    /// Each stretch of a phrase in some language, with the seat that is named after it.
    pub fn pieces(rendered: &str) -> impl Iterator<Item = (&str, Option<usize>)> {
        let pieces = rendered.split('}').map(|piece| piece.split_once('{').unwrap_or((piece, "")));
        pieces.map(|(words, seat)| (words, seat.parse().ok()))
    }
}

/// The picture of a game where its log ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scene {
    #[default]
    Blank,
    /// By cell: the digit of its owner's seat or a dot, and its troops. A thumbnail has no troops.
    Hexes {
        owners: String,
        troops: Vec<u32>,
        resources: Vec<usize>,
    },
    /// The names of those who sit around a table.
    Ring {
        characters: Vec<String>,
    },
    /// From the north, with `#` for rock, `~` for water and `T` for trees.
    Field {
        rows: Vec<String>,
        units: Vec<Unit>,
    },
    Sketch(Sketch),
}

/// Its place is in tenths of a square of the field, from the north-west.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub seat: usize,
    pub at: (i32, i32),
    pub is_building: bool,
}

impl Scene {
    /// Without what a small picture has no room for.
    pub(crate) fn thumbnail(&self) -> Self {
        match self.clone() {
            Self::Hexes { owners, .. } => {
                Self::Hexes { owners, troops: Vec::new(), resources: Vec::new() }
            }
            Self::Field { rows, mut units } => {
                units.retain(|unit| unit.is_building);
                Self::Field { rows, units }
            }
            scene => scene,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// Whether the game itself calls its players by their seats' numbers.
    pub are_seats_numbered: bool,
    pub columns: Vec<Sentence>,
    /// From the first.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub seat: usize,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// "Turn 7"
    pub when: Sentence,
    pub words: Sentence,
    /// The fragment of an address that opens the replay there, without its `#`.
    pub fragment: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub seat: usize,
    pub to: Option<usize>,
    /// The character that the seat played, if it played one.
    pub character: Option<String>,
    pub turn: u32,
    pub text: String,
}

impl Quote {
    /// A long text is cut short, between words if it has spaces near the end.
    pub(crate) fn new(seat: usize, turn: u32, text: &str) -> Self {
        let text = match text.char_indices().nth(QUOTE_CHARACTERS_MAX) {
            Some((end, _)) => {
                let space = text[..end].rfind(' ').filter(|space| end - space < WORD_BYTES_MAX);
                format!("{} …", text[..space.unwrap_or(end)].trim_end())
            }
            None => text.into(),
        };
        Self { seat, to: None, character: None, turn, text }
    }

    /// The longest of each seat's, and the latest of those that are as long.
    pub(crate) fn longest_of_each(quotes: &[Self], seats: usize) -> Vec<Self> {
        let own = |seat| quotes.iter().filter(move |quote| quote.seat == seat);
        (0..seats).filter_map(|seat| own(seat).max_by_key(|it| it.text.len()).cloned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_quote_is_cut_between_words_or_else_between_letters() {
        assert_eq!(Quote::new(0, 1, &"truce ".repeat(60)).text, "truce ".repeat(46) + "…");
        assert_eq!(Quote::new(0, 1, &"榎".repeat(300)).text, "榎".repeat(280) + " …");
    }
}
