//! `games.json`: where a site's logs are, and what the site is called.
//! It carries no verdict, since nobody could check one.

use std::collections::BTreeSet;

use gyoji_core::Digest;
use gyoji_research::Abort;
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};

use crate::{Time, address::game_page};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    pub title: String,
    /// Whether the page verifies these logs, and follows them.
    #[serde(default)]
    pub verify: bool,
    /// Only that of the first shelf is read.
    #[serde(default, deserialize_with = "or_none", skip_serializing_if = "Option::is_none")]
    pub site: Option<Settings>,
    pub games: Vec<Entry>,
    /// Games whose logs the publisher does not show yet.
    #[serde(default)]
    pub held_back: Vec<Entry>,
    /// The addresses of its plans, so that one is found even if none of its games is shown.
    #[serde(default)]
    pub plans: Vec<String>,
    /// The planned games that will never end, by their referee's word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aborted: Vec<Abort>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub log: String,
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The address of its plan, if that is not beside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    /// [`hash_of`](crate::hash_of) a finished log. A browser that has verified those very bytes
    /// need not fetch them again.
    #[serde(default, deserialize_with = "or_none", skip_serializing_if = "Option::is_none")]
    pub hash: Option<Digest>,
    /// The address of its own page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// The address of a picture, on a shelf that is not verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

/// Every address but `url` is relative to the site's root.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The public address of the site's root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logo: Option<String>,
    /// `en` or `ja`. A reader's own choice comes first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feed: Option<String>,
    #[serde(deserialize_with = "or_none", skip_serializing_if = "Option::is_none")]
    pub next: Option<Next>,
}

/// When there will be news, by the publisher's word.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Next {
    /// The turn under way is due to end.
    Turn(Time),
    /// The next game is due to begin.
    Game(Time),
}

/// A hint that is miswritten is only no hint, and must not hide a site's games.
fn or_none<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    member: D,
) -> Result<Option<T>, D::Error> {
    Ok(T::deserialize(serde_json::Value::deserialize(member)?).ok())
}

/// Reads a `games.json`, however it was saved.
pub fn read_shelves(text: &str) -> Result<Vec<Shelf>, serde_json::Error> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
}

impl Shelf {
    /// Gives each game the address of a page of its own. No two are alike, even to a host that
    /// ignores letter case.
    pub fn name_pages(&mut self) {
        let mut taken = BTreeSet::new();
        let mut entries = Vec::from_iter(self.games.iter_mut().chain(&mut self.held_back));
        entries.sort_by(|one, other| one.log.cmp(&other.log));
        for entry in entries {
            let name = entry.log.strip_prefix("logs/").unwrap_or(&entry.log);
            let stem = name.strip_suffix(".gz").unwrap_or(name);
            let stem = stem.strip_suffix(".jsonl").unwrap_or(stem);
            entry.page = Some(game_page(if taken.insert(stem.to_owned()) { stem } else { name }));
        }
    }
}

impl Settings {
    /// The address of the site's root, ending in a slash, if it is one on the web.
    pub fn root(&self) -> Option<String> {
        let url = self.url.as_ref()?;
        let is_web = url.starts_with("https://") || url.starts_with("http://");
        is_web.then(|| format!("{}/", url.trim_end_matches('/')))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_written_list_needs_only_titles_and_logs() {
        let text = "\u{feff}[{\"title\":\"A\",\r\n\"site\":1,\"games\":[{\"log\":\"a\",\"hash\":\"?\",\"title\":\"B\"}]}]";
        let games = vec![Entry { log: "a".into(), title: "B".into(), ..Entry::default() }];
        assert_eq!(
            read_shelves(text).unwrap(),
            [Shelf { title: "A".into(), games, ..Shelf::default() }]
        );
    }

    #[test]
    fn logs_whose_names_are_nearly_alike_get_pages_apart() {
        let logs =
            ["game-0001.jsonl", "game-0001.jsonl.gz", "Game-0001.jsonl", "a/b.jsonl", "a-b.jsonl"];
        let entry = |name| Entry { log: format!("logs/{name}"), ..Entry::default() };
        let mut shelf = Shelf { games: logs.map(entry).into(), ..Shelf::default() };
        shelf.name_pages();
        let pages = Vec::from_iter(shelf.games.iter().flat_map(|it| it.page.as_deref()));
        assert_eq!(pages[0], "games/game-0001.html");
        assert_eq!(BTreeSet::from_iter(pages.iter().map(|it| it.to_lowercase())).len(), logs.len());
    }
}
