//! The word lists in `lexicon/`, and the cutting of a text into their entries.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range, sync::LazyLock};

use super::{
    Lean,
    fold::{Folded, is_latin},
};

pub(super) static ENGLISH: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::new(include_str!("../../lexicon/en.txt")));
pub(super) static JAPANESE: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::new(include_str!("../../lexicon/ja.txt")));

/// The section that an entry stands in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Term(Lean),
    Negation,
    Refusal,
    Ending,
    Break,
    BreakAndNegation,
    Bridge,
    Nothing,
}

/// An entry, a Latin word or a single other letter.
pub(super) struct Token {
    /// `None` if it is not in the lexicon.
    pub role: Option<Role>,
    pub letters: Range<usize>,
}

struct Term {
    letters: Vec<char>,
    is_stem: bool,
    role: Role,
}

/// The entries under each first letter, longest first.
pub(super) struct Lexicon(BTreeMap<char, Vec<Term>>);

impl Lexicon {
    fn new(source: &str) -> Self {
        let mut entries = BTreeMap::<char, Vec<Term>>::new();
        let mut role = Role::Nothing;
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with('[') {
                role = section(line);
                continue;
            }
            for entry in line.split(", ") {
                let letters = Folded::new(entry.trim_end_matches('*')).letters;
                let list = entries.entry(letters[0]).or_default();
                list.push(Term { letters, is_stem: entry.ends_with('*'), role });
            }
        }
        for list in entries.values_mut() {
            list.sort_by_key(|entry| Reverse(entry.letters.len()));
        }
        Self(entries)
    }

    pub fn tokens<'a>(&'a self, text: &'a Folded) -> impl Iterator<Item = Token> + 'a {
        let mut start = 0;
        std::iter::from_fn(move || {
            let candidates = self.0.get(text.letters.get(start)?).into_iter().flatten();
            let (role, end) = candidates
                .filter(|entry| text.letters[start..].starts_with(&entry.letters))
                .map(|entry| (entry, start + entry.letters.len()))
                .find(|(entry, end)| entry.is_stem || !text.is_inside_word(*end))
                .map_or((None, start + 1), |(entry, end)| (Some(entry.role), end));
            let letters = start..end_of_word(text, end);
            start = letters.end;
            Some(Token { role, letters })
        })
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

fn section(heading: &str) -> Role {
    match heading {
        "[friendly]" => Role::Term(Lean::Friendly),
        "[hostile]" => Role::Term(Lean::Hostile),
        "[negation]" => Role::Negation,
        "[refusal]" => Role::Refusal,
        "[ending]" => Role::Ending,
        "[break]" => Role::Break,
        "[break and negation]" => Role::BreakAndNegation,
        "[bridge]" => Role::Bridge,
        "[nothing]" => Role::Nothing,
        _ => unreachable!("the lexicon has no section {heading}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_is_listed_twice_or_mistyped() {
        for list in ENGLISH.0.values().chain(JAPANESE.0.values()) {
            for entry in list {
                let words: String = entry.letters.iter().collect();
                let same = list.iter().filter(|other| other.letters == entry.letters);
                assert_eq!(same.count(), 1, "{words}");
                assert!(words == words.trim() && !words.contains([',', '、', '*']), "{words}");
            }
        }
    }
}
