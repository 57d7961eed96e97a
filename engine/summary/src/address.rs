//! Which page is meant, and where a published site keeps it.

use gyoji_core::Digest;
use serde::{Deserialize, Serialize};

const SLUG_BYTES_MAX: usize = 48;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Address {
    #[default]
    Front,
    /// From 1, which has the earliest games, so that a page keeps its games as others are added.
    Archive(usize),
    /// By the `page` of its entry.
    Game(String),
    /// By the player's name.
    Player(String),
    About,
}

impl Address {
    /// Its file, relative to the site's root.
    pub fn path(&self) -> String {
        match self {
            Self::Front => "index.html".into(),
            Self::Archive(number) => format!("archive/{number}.html"),
            Self::Game(page) => page.clone(),
            Self::Player(name) => format!("players/{}.html", slug(name)),
            Self::About => "about.html".into(),
        }
    }
}

pub(crate) fn game_page(name: &str) -> String {
    format!("games/{}.html", slug(name))
}

/// A name that is safe as a file's on any system. One that had to be changed ends in `_` and a
/// hash, which no unchanged name can, so two names do not share a file.
fn slug(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_ascii_lowercase();
    slug.truncate(SLUG_BYTES_MAX);
    // Windows has devices of these names, whatever follows the dot.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&slug.trim_end_matches(|it: char| it.is_ascii_digit()));
    if slug == name && !is_device && !slug.is_empty() {
        return slug;
    }
    let slug = if slug.is_empty() { "name" } else { &slug };
    format!("{slug}_{:.10}", Digest::of(name.as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn any_name_gives_a_plain_file_name_of_its_own() {
        let long = "a".repeat(300);
        let names = [
            "ash",
            "Ash",
            "../ash",
            "ash ",
            "榎",
            "欅",
            "",
            "nul",
            "a/b",
            "a-b",
            &long,
            &long[1..],
        ];
        let slugs = names.map(slug);
        assert_eq!([&*slugs[0], &*slugs[9]], ["ash", "a-b"]);
        assert_ne!(slugs[7], "nul");
        assert_eq!(BTreeSet::from(slugs.clone()).len(), names.len());
        for slug in slugs {
            assert!((1..64).contains(&slug.len()));
            assert!(slug.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')));
        }
    }
}
