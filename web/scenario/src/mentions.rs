//! Finds the characters who are named in a speech.

use std::cmp::Reverse;

/// The ways to name each seat, the longest first. One that two seats share names neither.
pub struct Mentions(Vec<(String, usize)>);

/// Whether two characters that stand side by side are of one word. Japanese has no spaces, but a
/// name in katakana ends where the katakana do.
fn are_joined(left: char, right: char) -> bool {
    let is_katakana = |letter: char| matches!(letter, 'ァ'..='ヺ' | 'ー');
    let is_spaced = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    (is_spaced(left) && is_spaced(right)) || (is_katakana(left) && is_katakana(right))
}

impl Mentions {
    /// `names` are by seat. "Nan Sedge" is also named by "Sedge".
    pub fn of(names: impl IntoIterator<Item = String>) -> Self {
        let mut all = Vec::new();
        for (seat, name) in names.into_iter().enumerate() {
            let last_word = name.trim().rsplit_once([' ', '・']).map(|(_, last)| last);
            let is_a_name = |word: &&str| {
                word.chars().count() > 2
                    && word.starts_with(|it: char| it.is_alphabetic() && !it.is_lowercase())
            };
            all.extend(last_word.filter(is_a_name).map(|word| (word.to_owned(), seat)));
            all.push((name.trim().to_owned(), seat));
        }
        let is_own = |(name, _): &&(String, usize)| {
            !name.is_empty() && all.iter().filter(|(other, _)| other == name).count() == 1
        };
        let mut own = Vec::from_iter(all.iter().filter(is_own).cloned());
        own.sort_by_key(|(name, _)| Reverse(name.len()));
        Self(own)
    }

    /// The whole text in pieces, with the seat of each that is a name.
    pub fn split<'a>(&self, text: &'a str) -> Vec<(&'a str, Option<usize>)> {
        let is_boundary = |at: usize| {
            let sides = text[..at].chars().next_back().zip(text[at..].chars().next());
            sides.is_none_or(|(left, right)| !are_joined(left, right))
        };
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (at, _) in text.char_indices() {
            if at < done || !is_boundary(at) {
                continue;
            }
            let is_here = |(name, _): &&(String, usize)| {
                text[at..].starts_with(name) && is_boundary(at + name.len())
            };
            if let Some((name, seat)) = self.0.iter().find(is_here) {
                pieces.extend([(&text[done..at], None), (&text[at..at + name.len()], Some(*seat))]);
                done = at + name.len();
            }
        }
        pieces.push((&text[done..], None));
        pieces.retain(|(piece, _)| !piece.is_empty());
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(names: &[&str], text: &str) -> String {
        let pieces = Mentions::of(names.iter().map(|&name| name.into())).split(text).into_iter();
        pieces
            .map(|(piece, seat)| seat.map_or(piece.into(), |seat| format!("[{seat} {piece}]")))
            .collect()
    }

    #[test]
    fn a_name_is_a_whole_word_in_its_own_case() {
        assert_eq!(
            marked(&["Pia", "Col", "Robin"], "Pia's piano. Cold, Col? A robin, Piaf… Robin"),
            "[0 Pia]'s piano. Cold, [1 Col]? A robin, Piaf… [2 Robin]"
        );
    }

    #[test]
    fn japanese_needs_no_spaces_but_katakana_run_together() {
        assert_eq!(
            marked(&["レン", "セッジ婆", "Pia"], "カレンダーはレンとセッジ婆がPiaに。"),
            "カレンダーは[0 レン]と[1 セッジ婆]が[2 Pia]に。"
        );
    }

    #[test]
    fn the_longest_name_wins_and_a_shared_or_empty_one_names_nobody() {
        let names = ["Nan Sedge", "Nan", "Tom", "Tom", "", "Old Sedge", "Ada Fenn"];
        assert_eq!(
            marked(&names, "Nan Sedge, Nan, Tom, Sedge, Fenn"),
            "[0 Nan Sedge], [1 Nan], Tom, Sedge, [6 Fenn]"
        );
    }
}
