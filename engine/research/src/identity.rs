//! Who a player is: its name, together with what played under that name.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use gyoji_core::{AnsweredBy, Kind, Player};
use serde::{Deserialize, Serialize};

/// A header's notes may be of any length, and a label must fit in a table.
const DESCRIPTION_CHARACTERS_MAX: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub kind: Kind,
    /// The model and its options, or the program's fingerprint, as the header gives them.
    /// It is empty if the name and the kind say all that is known.
    pub description: String,
    /// The models that answered for it, by its provider's word. It is empty if none is recorded.
    pub answered_by: Vec<String>,
    /// Whether more than one model has answered to its name, in the logs that are taken together.
    pub is_rerouted: bool,
}

impl Identity {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        let (description, answered_by, is_rerouted) = Default::default();
        Self { name: name.into(), kind, description, answered_by, is_rerouted }
    }

    pub fn of(seat: &Player) -> Self {
        Self::without(seat, &[])
    }

    /// Leaves out any of `choices` that ends the seat's description, since it makes no other player.
    pub fn without(seat: &Player, choices: &[&str]) -> Self {
        let note = |name| seat.meta.as_ref()?.json().get(name)?.string();
        let player = note("player").unwrap_or_default();
        let without = |choice: &&str| player.strip_suffix(choice)?.strip_suffix(", ");
        let player = choices.iter().find_map(without).unwrap_or(&player);
        let player = match player.split_once(':') {
            Some(("model", model)) => model,
            // Some logs have no notes on a built-in bot or a person, and it is the same player.
            Some(("bot", bot)) if is_usual_name(&seat.name, bot) => "",
            None if player == "human" => "",
            None if player == "exec" => "program",
            _ => player,
        };
        let what = [player.into(), note("program").unwrap_or_default()].join(" ");
        let version = note("version").map(|version| format!("version {version}"));
        let parts = [what.trim(), version.as_deref().unwrap_or_default()];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        Self { description: parts.join(", "), ..Self::new(&seat.name, seat.kind) }
    }

    /// The player as one game's notes describe it.
    pub fn answered(self, by: AnsweredBy) -> Self {
        Self { answered_by: by.models, ..self }
    }

    fn key(&self) -> (&str, &str, &str, &[String], bool) {
        (&self.name, self.kind.name(), &self.description, &self.answered_by, self.is_rerouted)
    }

    /// Which model it was, where the name alone does not say.
    fn answering(&self) -> String {
        match &self.answered_by[..] {
            _ if !self.is_rerouted => String::new(),
            [] => "answering model not recorded".into(),
            models => format!("answered by {}", shortened(&models.join(" and "))),
        }
    }
}

fn shortened(words: &str) -> String {
    match words.char_indices().nth(DESCRIPTION_CHARACTERS_MAX) {
        Some((end, _)) => {
            format!("{}… {:.8}", &words[..end], gyoji_core::Digest::of(words.as_bytes()))
        }
        None => words.into(),
    }
}

/// A name, and in brackets whichever of `details` say something.
fn bracketed(name: &str, details: &[&str]) -> String {
    let details = Vec::from_iter(details.iter().copied().filter(|detail| !detail.is_empty()));
    if details.is_empty() { name.into() } else { format!("{name} ({})", details.join(", ")) }
}

/// Whether `name` is the bot's own, or that with a seat's number.
fn is_usual_name(name: &str, bot: &str) -> bool {
    let is_number = |rest: &str| rest.parse::<u32>().is_ok();
    name.strip_prefix(bot)
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix(' ').is_some_and(is_number))
}

impl Ord for Identity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Identity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The player in full. Other logs can change it only by showing that its name was rerouted.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&bracketed(&self.name, &[&shortened(&self.description), &self.answering()]))
    }
}

/// What to call each of some players, no two alike. It is the name, unless others share that.
pub fn labels<'a>(
    players: impl IntoIterator<Item = &'a Identity>,
) -> BTreeMap<&'a Identity, String> {
    let players = Vec::from_iter(BTreeSet::from_iter(players));
    let groups = || players.chunk_by(|one, other| one.name == other.name);
    let mut taken = BTreeSet::from_iter(players.iter().map(|player| player.name.clone()));
    let mut labels = BTreeMap::new();
    for namesakes in groups() {
        if let [only] = namesakes {
            labels.insert(*only, only.name.clone());
            continue;
        }
        let kinds_differ = namesakes.iter().any(|other| other.kind != namesakes[0].kind);
        let only_models_differ = !kinds_differ
            && namesakes.iter().all(|other| other.description == namesakes[0].description);
        for &player in namesakes {
            let (kind, description) = (player.kind.name(), &shortened(&player.description));
            let kind = if kinds_differ || description.is_empty() { kind } else { "" };
            let details = [kind, description, &player.answering()];
            let wanted =
                bracketed(&player.name, &details[if only_models_differ { 2 } else { 0 }..]);
            // Someone else may have that for a name.
            let (mut label, mut number) = (wanted.clone(), 1);
            while !taken.insert(label.clone()) {
                number += 1;
                label = format!("{wanted} #{number}");
            }
            labels.insert(player, label);
        }
    }
    labels
}
