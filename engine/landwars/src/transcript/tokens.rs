//! An estimate of a text's tokens, by which a prompt is fitted to its limit. A verifier must get the
//! same figure, so no real tokenizer can give it.
//!
//! It imitates one that has a small vocabulary and splits numbers into digits, and so is high for
//! English with the larger ones. A character outside ASCII counts as one, which can be too low.

/// A word counts once for every so many of its letters, or part of that.
const LETTERS_PER_TOKEN: u32 = 9;

pub fn estimate(text: &str) -> u32 {
    running_totals(text).last().map_or(0, |(_, tokens)| tokens)
}

/// The start of a text that has at most so many tokens. It ends with a whole word, unless that
/// would lose half of it, as in a language that has no spaces.
pub(super) fn start_within(text: &str, most: u32) -> &str {
    let Some((end, _)) = running_totals(text).find(|&(_, tokens)| tokens > most) else {
        return text;
    };
    let last_space = text[..end].rfind([' ', '\n']).filter(|&space| space > end / 2);
    &text[..last_space.unwrap_or(end)]
}

/// The place of each character, with the tokens up to and including it.
fn running_totals(text: &str) -> impl Iterator<Item = (usize, u32)> {
    let (mut tokens, mut letters, mut last) = (0, 0, '\n');
    text.char_indices().map(move |(at, character)| {
        letters = if character.is_ascii_lowercase() { letters + 1 } else { 0 };
        tokens += match character {
            // A space joins the word or the sign after it, but not a digit or another space.
            ' ' => u32::from(last == ' '),
            '0'..='9' => 1 + u32::from(last == ' '),
            'a'..='z' if letters == 1 => u32::from(!last.is_ascii_uppercase()),
            'a'..='z' => u32::from(letters % LETTERS_PER_TOKEN == 1),
            _ => 1,
        };
        last = character;
        (at, tokens)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_digits_and_signs_are_counted() {
        for (text, tokens) in [
            ("", 0),
            ("Peace with you", 3),
            ("take 107, 9.", 9),
            ("PEACE", 5),
            ("counterattacking", 2),
            ("和平を望む", 5),
        ] {
            assert_eq!(estimate(text), tokens, "{text}");
        }
    }

    #[test]
    fn a_cut_splits_neither_a_number_nor_a_character() {
        assert_eq!(start_within("I will take 107 now", 6), "I will take");
        assert_eq!(start_within("I will take 107 now", 8), "I will take 107 now");
        assert_eq!(start_within("B, 和平を望む", 5), "B, 和平を");
    }
}
