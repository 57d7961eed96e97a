//! The word lists in `lexicon/`.

use std::{cmp::Reverse, collections::BTreeMap, sync::LazyLock};

use super::fold::Folded;

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::new([include_str!("../../lexicon/en.txt"), include_str!("../../lexicon/ja.txt")])
});

/// What a word speaks of. `lexicon/en.txt` explains each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Topic {
    Pact,
    Peace,
    Goodwill,
    Pledge,
    Courtesy,
    Attack,
    Advance,
    Declaration,
    Insult,
}

impl Topic {
    pub fn is_friendly(self) -> bool {
        matches!(self, Self::Pact | Self::Peace | Self::Goodwill | Self::Pledge | Self::Courtesy)
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Attack | Self::Advance)
    }
}

/// Whom a name or a pronoun means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Party {
    Writer,
    Addressee,
    Both,
    Third,
}

/// The part that a word plays. Those down to `Ordinary` are sections of the lexicon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Term(Topic),
    Party(Party),
    Affirm,
    Proposal,
    Request,
    Suffered,
    It,
    Land,
    Negation,
    Cancel,
    Refusal,
    Ending,
    Lasting,
    Bridge,
    Break,
    Contrast,
    If,
    Unless,
    Otherwise,
    Order,
    Report,
    Hearsay,
    Past,
    Present,
    ThisTurn,
    Hedge,
    Nothing,
    Ordinary,
    /// A cell's number, with the other player who holds it, if that is known.
    Cell(Option<Party>),
    Comma,
    FullStop,
}

const SECTIONS: [(&str, Role); 39] = [
    ("pact", Role::Term(Topic::Pact)),
    ("affirm", Role::Affirm),
    ("peace", Role::Term(Topic::Peace)),
    ("goodwill", Role::Term(Topic::Goodwill)),
    ("pledge", Role::Term(Topic::Pledge)),
    ("courtesy", Role::Term(Topic::Courtesy)),
    ("attack", Role::Term(Topic::Attack)),
    ("advance", Role::Term(Topic::Advance)),
    ("declaration", Role::Term(Topic::Declaration)),
    ("insult", Role::Term(Topic::Insult)),
    ("writer", Role::Party(Party::Writer)),
    ("addressee", Role::Party(Party::Addressee)),
    ("both", Role::Party(Party::Both)),
    ("third", Role::Party(Party::Third)),
    ("proposal", Role::Proposal),
    ("request", Role::Request),
    ("suffered", Role::Suffered),
    ("it", Role::It),
    ("land", Role::Land),
    ("negation", Role::Negation),
    ("cancel", Role::Cancel),
    ("refusal", Role::Refusal),
    ("ending", Role::Ending),
    ("lasting", Role::Lasting),
    ("bridge", Role::Bridge),
    ("break", Role::Break),
    ("contrast", Role::Contrast),
    ("if", Role::If),
    ("unless", Role::Unless),
    ("otherwise", Role::Otherwise),
    ("order", Role::Order),
    ("report", Role::Report),
    ("hearsay", Role::Hearsay),
    ("past", Role::Past),
    ("present", Role::Present),
    ("this turn", Role::ThisTurn),
    ("hedge", Role::Hedge),
    ("nothing", Role::Nothing),
    ("ordinary", Role::Ordinary),
];

struct Entry {
    letters: Vec<char>,
    is_stem: bool,
    /// It was listed with a full stop, so it matches only at the end of a clause.
    is_final: bool,
    role: Role,
}

/// The entries under each first letter, longest first.
pub(super) struct Lexicon(BTreeMap<char, Vec<Entry>>);

impl Lexicon {
    fn new(sources: [&str; 2]) -> Self {
        let mut entries = BTreeMap::<char, Vec<Entry>>::new();
        let mut role = Role::Nothing;
        let lines = sources.into_iter().flat_map(str::lines);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                let section = SECTIONS.iter().find(|(name, _)| *name == heading);
                role = section.expect("the lexicon has only known sections").1;
                continue;
            }
            for entry in line.split(", ") {
                let letters = Folded::new(entry.trim_end_matches(['*', '.', '。'])).letters;
                let (is_stem, is_final) = (entry.ends_with('*'), entry.ends_with(['.', '。']));
                let list = entries.entry(letters[0]).or_default();
                list.push(Entry { letters, is_stem, is_final, role });
            }
        }
        for list in entries.values_mut() {
            list.sort_by_key(|entry| Reverse(entry.letters.len()));
        }
        Self(entries)
    }

    /// The longest entry that begins at a letter, and where it ends.
    pub fn entry_at(&self, text: &Folded, start: usize) -> Option<(Role, usize)> {
        let ends_clause = |end| text.letters.get(end).is_none_or(|it| ".,;!?。、\n".contains(*it));
        self.0
            .get(text.letters.get(start)?)?
            .iter()
            .filter(|entry| text.letters[start..].starts_with(&entry.letters))
            .map(|entry| (entry, start + entry.letters.len()))
            .filter(|&(entry, end)| entry.is_stem || !text.is_inside_word(end))
            .find(|&(entry, end)| !entry.is_final || ends_clause(end))
            .map(|(entry, end)| (entry.role, end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_is_listed_twice_or_mistyped() {
        for list in LEXICON.0.values() {
            for entry in list {
                let words: String = entry.letters.iter().collect();
                let same = list.iter().filter(|other| other.letters == entry.letters);
                assert_eq!(same.count(), 1, "{words}");
                assert!(words == words.trim() && !words.contains([',', '、', '*']), "{words}");
            }
        }
    }
}
