//! JSON for standard output, which may be a terminal.

use gyoji_core::is_unsafe_to_print;
use serde::Serialize;

/// A value as one line of JSON that is safe to print, without a line end.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string(value).map(|json| printable_json(&json))
}

/// Compact JSON, or lines of it, with the same value and no character that could drive a terminal.
/// Apart from line ends, such characters occur only within strings, where an escape means the same.
pub fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && is_unsafe_to_print(character) {
            for unit in character.encode_utf16(&mut [0; 2]) {
                safe += &format!("\\u{unit:04x}");
            }
        } else {
            safe.push(character);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn every_character_keeps_its_value_and_none_is_unsafe() {
        let text = String::from_iter(('\0'..='\u{2100}').chain(['\\', '\u{202e}', '榎', '🤝']));
        let value = json!({ &text: [&text] });
        let line = json_line(&value).unwrap();
        assert!(!line.contains(is_unsafe_to_print) && line.contains("榎🤝"));
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), value);
    }
}
