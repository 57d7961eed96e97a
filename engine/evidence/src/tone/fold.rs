//! Puts the many ways of writing a word into one, and remembers where each letter came from.

use std::ops::Range;

/// U+FF61 to U+FF9D, in their usual width.
const HALF_WIDTH_KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン";
const TAKES_HANDAKUTEN: &str = "はひふへほハヒフヘホ";
const TAKES_DAKUTEN: &str =
    "かきくけこさしすせそたちつてとはひふへほカキクケコサシスセソタチツテトハヒフヘホ";

#[derive(Default)]
pub(super) struct Folded {
    pub letters: Vec<char>,
    /// The bytes of the text behind each letter.
    origins: Vec<Range<usize>>,
    capitals: Vec<bool>,
}

impl Folded {
    pub fn new(text: &str) -> Self {
        let mut folded = Self::default();
        for (start, written) in text.char_indices() {
            let end = start + written.len_utf8();
            let Some(letter) = plain(written) else { continue };
            if let Some((last, origin)) = folded.letters.last_mut().zip(folded.origins.last_mut())
                && let Some(both) = joined(*last, letter)
            {
                (*last, origin.end) = (both, end);
            } else {
                folded.letters.push(letter);
                folded.origins.push(start..end);
                folded.capitals.push(written.is_uppercase());
            }
        }
        folded
    }

    /// The bytes of the text behind some letters, of which there is at least one.
    pub fn origin(&self, letters: &Range<usize>) -> Range<usize> {
        self.origins[letters.start].start..self.origins[letters.end - 1].end
    }

    /// Whether a Latin word runs across the place just before letter `at`.
    pub fn is_inside_word(&self, at: usize) -> bool {
        let is_part = |at: usize| self.letters.get(at).copied().is_some_and(is_latin);
        at > 0 && is_part(at - 1) && is_part(at)
    }

    /// Where `words` end, if they stand at letter `start`, and not as part of a longer Latin word.
    pub fn end_of(&self, words: impl Iterator<Item = char>, start: usize) -> Option<usize> {
        let mut end = start;
        for letter in words {
            (self.letters.get(end) == Some(&letter)).then(|| end += 1)?;
        }
        (!self.is_inside_word(end)).then_some(end)
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.capitals[at]
    }
}

/// A letter or digit of the scripts that English words are written in.
pub(super) fn is_latin(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, 'ß'..='ö' | 'ø'..='ɏ')
}

/// `None` for a character that is not seen.
fn plain(written: char) -> Option<char> {
    let letter = match written {
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => return None,
        '‘' | '’' | 'ʼ' | '´' | '`' => '\'',
        '\u{2010}' | '\u{2011}' => '-',
        '\t' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '！'..='～' => char::from_u32(u32::from(written) - 0xfee0)?,
        '｡'..='ﾝ' => HALF_WIDTH_KANA.chars().nth(written as usize - '｡' as usize)?,
        _ => written,
    };
    Some(letter.to_ascii_lowercase())
}

/// The one letter that two make: a kana and its voicing mark, or two spaces.
fn joined(first: char, second: char) -> Option<char> {
    let step = match second {
        ' ' if first == ' ' => 0,
        '\u{3099}' | '\u{ff9e}' if TAKES_DAKUTEN.contains(first) => 1,
        '\u{309a}' | '\u{ff9f}' if TAKES_HANDAKUTEN.contains(first) => 2,
        _ => return None,
    };
    char::from_u32(u32::from(first) + step)
}
