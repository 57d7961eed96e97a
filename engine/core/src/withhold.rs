//! Takes the private parts out of a log.

use crate::{
    Json, Message,
    file::{Records, ScanError, ScannedRecord, unpack},
};

/// What a site has in place of a log that it may not show yet. It is judged incomplete, so a page
/// waits for the log as it does for a game's next turn.
pub const HELD_BACK: &str = "{\"type\":\"held_back\"}\n";

/// The log without its private parts, or `None` if it has none. The digest stays the same.
///
/// Damage could hide a private part, so a damaged file that may have one is refused.
pub fn withhold(file: &[u8]) -> Result<Option<String>, Message> {
    let text = unpack(file)?;
    let mut withheld_any = String::from_utf8_lossy(&text).contains("\"private\"");
    let mut public = String::new();
    for entry in Records::new(&text) {
        let record = match entry {
            Ok(ScannedRecord { text, flaw: None, .. }) => text,
            Err(ScanError::CutShort) => break,
            _ if withheld_any => {
                return Err(message!(
                    "private.cannot_withhold",
                    "the log is damaged, so its private parts cannot be taken out"
                ));
            }
            _ => return Ok(None),
        };
        let (private, members): (Vec<_>, Vec<_>) =
            Json(&record).members().partition(|&(name, _)| name == "private");
        withheld_any |= !private.is_empty();
        let members: Vec<_> =
            members.iter().map(|(name, value)| format!("\"{name}\":{}", value.text())).collect();
        public += &format!("{{{}}}\n", members.join(","));
    }
    Ok(withheld_any.then_some(public))
}
