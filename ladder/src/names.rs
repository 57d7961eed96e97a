//! The names of authors, bots and versions.

use anyhow::Result;
use gyoji_core::excerpt;

use crate::refusal::require;

/// The author of the built-in bots.
pub const HOUSE: &str = "house";
const NAME_BYTES_MAX: usize = 24;

/// An author's or a bot's name, as it is kept.
pub fn tidy_name(name: &str) -> Result<String> {
    let name = name.trim().to_ascii_lowercase();
    let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
    require!(
        is_plain && (1..=NAME_BYTES_MAX).contains(&name.len()),
        UNPROCESSABLE_ENTITY,
        "\"{}\" cannot be a name: use up to {NAME_BYTES_MAX} of a to z, 0 to 9, - and _",
        excerpt(&name)
    );
    Ok(name)
}

/// A name that [`tidy_name`] leaves as it is, with room for a number after it.
pub fn slug(words: &str) -> String {
    let words = words.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_ascii_lowercase();
    slug.truncate(NAME_BYTES_MAX - "-999".len());
    if slug.is_empty() { "script".into() } else { slug }
}

/// Where `AUTHOR/BOT@NUMBER` is, among the pages and in the API.
pub fn path_of(version: &str) -> String {
    format!("/bots/{}", version.replace('@', "/"))
}
