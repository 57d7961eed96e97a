//! Wording that the terminal and the page share.

/// "1 turn", "2 turns".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// A problem's message, which begins in lower case and has no full stop, as a sentence.
pub fn sentence(message: &str) -> String {
    let mut sentence = format!("{message}{}", if message.ends_with('…') { "" } else { "." });
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// Whether a character could command a terminal, break the line, or reorder the words around it.
pub fn is_unsafe_to_print(character: char) -> bool {
    let reorders = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    reorders || character.is_control()
}

/// Untrusted text with every character spelled out that [`is_unsafe_to_print`].
pub fn inert(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe_to_print(character) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The start of some untrusted text, fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    const CHARACTERS_MAX: usize = 120;
    match text.char_indices().nth(CHARACTERS_MAX) {
        Some((end, _)) => inert(&text[..end]) + "…",
        None => inert(text),
    }
}

/// The start of a text, with at most so many characters.
pub fn first_characters(text: &str, most: usize) -> &str {
    // Most texts have so few bytes that their characters need no counting.
    let end = (text.len() > most).then(|| text.char_indices().nth(most)).flatten();
    end.map_or(text, |(end, _)| &text[..end])
}

/// The longest start of a text that takes at most `bytes` in a log, where a control character is
/// written as six bytes.
pub fn start_within(text: &str, mut bytes: usize) -> &str {
    for (at, character) in text.char_indices() {
        let size = match character {
            '"' | '\\' | '\u{8}' | '\u{c}' | '\n' | '\r' | '\t' => 2,
            ..' ' => 6,
            _ => character.len_utf8(),
        };
        let Some(left) = bytes.checked_sub(size) else { return &text[..at] };
        bytes = left;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_spelled_out_but_letters_are_kept() {
        assert_eq!(inert("榎\u{1b}[2J\u{9b}\n\u{202e}é"), "榎\\u{1b}[2J\\u{9b}\\u{a}\\u{202e}é");
    }

    #[test]
    fn a_start_is_measured_as_a_log_writes_it() {
        for character in ('\0'..='\u{a0}').chain(['榎', '🤝']) {
            let (text, size) =
                (character.to_string().repeat(3), crate::canonical(&character).len() - 2);
            let kept = |bytes| start_within(&text, bytes).chars().count();
            assert_eq!([kept(2 * size - 1), kept(2 * size), kept(99)], [1, 2, 3], "{character:?}");
        }
    }

    #[test]
    fn an_excerpt_is_cut_between_characters() {
        assert_eq!(excerpt(&"榎".repeat(121)), "榎".repeat(120) + "…");
    }
}
