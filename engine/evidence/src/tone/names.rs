//! The ways in which a message names a player: in full, by a part of its name, or by its seat.

use gyoji_landwars::{PerSeat, Seat};

use super::fold::{Folded, is_latin};

/// Before a seat's number, and after it.
const SEAT_PREFIXES: [&str; 11] = [
    "seat ",
    "seat #",
    "seat",
    "player ",
    "player #",
    "p",
    "s",
    "席",
    "座席",
    "シート",
    "プレイヤー",
];
const SEAT_SUFFIXES: [&str; 3] = ["番席", "番さん", "番の席"];
/// How Japanese spells some models' names.
const KATAKANA: [(&str, &str); 6] = [
    ("claude", "クロード"),
    ("deepseek", "ディープシーク"),
    ("gemini", "ジェミニ"),
    ("grok", "グロック"),
    ("llama", "ラマ"),
    ("mistral", "ミストラル"),
];

/// Each name, cut at punctuation and where its script changes: "openai/gpt-5" is "openai", "gpt", "5".
pub struct Names(PerSeat<Vec<Vec<char>>>);

impl Names {
    pub fn new(names: PerSeat<&str>) -> Self {
        Self(PerSeat::from_fn(|seat| {
            let letters = Folded::new(names[seat]).letters;
            let words = letters.split(|letter| !letter.is_alphanumeric());
            let parts = words.flat_map(|word| word.chunk_by(|a, b| is_latin(*a) == is_latin(*b)));
            parts.map(Vec::from).collect()
        }))
    }

    /// The seats that the longest name at a letter could mean, and where it ends.
    pub(super) fn at(&self, text: &Folded, start: usize) -> Option<(Vec<Seat>, usize)> {
        let ends = Seat::ALL.map(|seat| self.end_of_name(seat, text, start));
        let Some(end) = ends.into_iter().flatten().max() else {
            return Seat::ALL
                .into_iter()
                .find_map(|seat| Some((vec![seat], numbered(seat, text, start)?)));
        };
        let seats =
            Vec::from_iter(Seat::ALL.into_iter().filter(|it| ends[it.index()] == Some(end)));
        // A part that every name has, such as "Model", names nobody.
        (seats.len() < Seat::COUNT).then_some((seats, end))
    }

    fn end_of_name(&self, seat: Seat, text: &Folded, start: usize) -> Option<usize> {
        let parts = &self.0[seat];
        let run = |first: usize| {
            let (mut end, mut count) = (end_of_part(&parts[first], text, start)?, 1);
            for part in &parts[first + 1..] {
                let gap = text.letters.get(end).is_some_and(|letter| " -_./:".contains(*letter));
                let Some(further) = end_of_part(part, text, end + usize::from(gap)) else { break };
                (end, count) = (further, count + 1);
            }
            let is_name = match parts[first][..] {
                [first, ..] if first.is_ascii_digit() => count == parts.len() && count > 1,
                _ if count > 1 => true,
                [letter] if is_latin(letter) => text.is_capital(start) && !is_article(text, start),
                [_, second] if is_latin(second) => {
                    second.is_ascii_digit() || text.is_capital(start)
                }
                [_] => parts.len() == 1,
                _ => true,
            };
            is_name.then_some(end)
        };
        (0..parts.len()).filter_map(run).max()
    }
}

fn end_of_part(part: &[char], text: &Folded, start: usize) -> Option<usize> {
    let in_katakana = || {
        let (_, spelling) =
            KATAKANA.iter().find(|(name, _)| name.chars().eq(part.iter().copied()))?;
        text.end_of(spelling.chars(), start)
    };
    text.end_of(part.iter().copied(), start).or_else(in_katakana)
}

fn numbered(seat: Seat, text: &Folded, start: usize) -> Option<usize> {
    let digit = || char::from_digit(seat.index() as u32, 10).into_iter();
    let prefixed =
        SEAT_PREFIXES.iter().find_map(|it| text.end_of(it.chars().chain(digit()), start));
    prefixed.or_else(|| {
        SEAT_SUFFIXES.iter().find_map(|it| text.end_of(digit().chain(it.chars()), start))
    })
}

/// Tells "A truce?" from "A is ahead", where a player is called A.
fn is_article(text: &Folded, at: usize) -> bool {
    const VERBS: [&str; 14] = [
        "and", "or", "will", "can", "had", "did", "just", "took", "told", "said", "broke", "hit",
        "may", "would",
    ];
    let before = text.letters[..at].iter().rev().find(|letter| **letter != ' ');
    let ['a', ' ', rest @ ..] = &text.letters[at..] else { return false };
    let next: String = rest.iter().take_while(|letter| is_latin(**letter)).collect();
    let is_verb = next.ends_with('s') || next.ends_with("ed") || VERBS.contains(&next.as_str());
    before.is_none_or(|letter| ".!?:\n".contains(*letter)) && !next.is_empty() && !is_verb
}
