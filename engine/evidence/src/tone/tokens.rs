//! Cuts a message into words, and gives each its role.

use std::ops::Range;

use gyoji_landwars::{Board, Cell, Seat};

use super::{
    Names,
    fold::{Folded, is_latin},
    lexicon::{LEXICON, Party, Role, Topic},
};

/// A number beside one of these counts something, and is no cell.
const COUNTED_AFTER: [&str; 12] =
    [" turn", " troop", " cell", " more", " of ", "-", "ターン", "つ", "個", "体", "兵", "マス"];
const COUNTED_BEFORE: [&str; 5] = ["turn ", "turns ", "with ", "rank ", "ターン"];

/// Who writes to whom, and in what game.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub names: &'a Names,
    pub from: Seat,
    pub to: Seat,
    /// As it stood when the message was written. It tells whose cell a number is.
    pub board: Option<&'a Board>,
}

/// An entry of the lexicon, a name, a Latin word or a single other letter.
#[derive(Clone)]
pub(super) struct Token {
    pub role: Role,
    pub word: String,
    pub letters: Range<usize>,
    /// The player that it names. Pronouns and names that several share have none.
    pub seat: Option<Seat>,
}

impl Token {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    pub fn party(&self) -> Option<Party> {
        match self.role {
            Role::Party(party) => Some(party),
            Role::Proposal => Some(Party::Both),
            _ => None,
        }
    }

    pub fn topic(&self) -> Option<Topic> {
        if let Role::Term(topic) = self.role { Some(topic) } else { None }
    }

    pub fn is_hiragana(&self) -> bool {
        self.word.starts_with(|letter| matches!(letter, 'ぁ'..='ゖ'))
    }

    /// Names do not count, since an English sentence may hold a Japanese one.
    pub fn is_japanese(&self) -> bool {
        self.seat.is_none() && self.word.starts_with(|it| matches!(it, 'ぁ'..='ヺ' | '一'..='鿿'))
    }
}

pub(super) fn tokens(text: &Folded, setting: Setting) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while start < text.letters.len() {
        let entry = LEXICON.entry_at(text, start);
        // The lexicon wins a tie, so that a player called "not" cannot change what others wrote.
        let is_longer = |(_, end): &(_, usize)| entry.is_none_or(|entry| *end > entry.1);
        let (role, end, seat) = match (setting.names.at(text, start).filter(is_longer), entry) {
            (Some((seats, end)), _) => (
                Some(Role::Party(setting.party(&seats))),
                end,
                (seats.len() == 1).then(|| seats[0]),
            ),
            (None, Some((role, end))) => (Some(role), end, None),
            (None, None) => (None, start + 1, None),
        };
        let letters = start..end_of_word(text, end);
        start = letters.end;
        let word = String::from_iter(&text.letters[letters.clone()]);
        if let Some(role) = role.or_else(|| unlisted(&word, text, &letters, setting)) {
            tokens.push(Token { role, word, letters, seat });
        }
    }
    tokens
}

impl Setting<'_> {
    fn party(self, seats: &[Seat]) -> Party {
        match seats {
            _ if seats.contains(&self.to) => Party::Addressee,
            [only] if *only == self.from => Party::Writer,
            _ => Party::Third,
        }
    }

    fn holder(self, cell: Cell) -> Option<Party> {
        let seat = self.board?.owner(cell).filter(|&seat| seat != self.from)?;
        Some(self.party(&[seat]))
    }
}

/// `None` for spaces, quotation marks and the like, which are passed over.
fn unlisted(word: &str, text: &Folded, letters: &Range<usize>, setting: Setting) -> Option<Role> {
    let (before, after) = (&text.letters[..letters.start], &text.letters[letters.end..]);
    if let Some(cell) = word.parse().ok().and_then(|number| Cell::all().nth(number)) {
        let follows = |it: &&str| after.iter().copied().take(it.chars().count()).eq(it.chars());
        let precedes = |it: &&str| before.ends_with(&Vec::from_iter(it.chars()));
        let is_count = COUNTED_AFTER.iter().any(follows) || COUNTED_BEFORE.iter().any(precedes);
        return Some(if is_count { Role::Ordinary } else { Role::Cell(setting.holder(cell)) });
    }
    match word {
        "." | "!" | "?" | ";" | "。" | "\n" | "…" => Some(Role::FullStop),
        "," | ":" | "、" | "—" | "–" | "(" | ")" | "<" | ">" => Some(Role::Comma),
        "-" if before.ends_with(&[' ']) || before.ends_with(&['-']) => Some(Role::Comma),
        _ => word.starts_with(char::is_alphanumeric).then_some(Role::Ordinary),
    }
}

/// A word runs on over an apostrophe, so that the "s" of "let's" is no word.
fn end_of_word(text: &Folded, mut end: usize) -> usize {
    let is_elision = |at: usize| matches!(text.letters[at - 1..], [before, '\'', after, ..] if is_latin(before) && is_latin(after));
    while text.is_inside_word(end) || is_elision(end) {
        end += if is_elision(end) { 2 } else { 1 };
    }
    end
}
