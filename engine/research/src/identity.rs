//! Who a player is: its name, together with what played under that name.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use gyoji_core::{Kind, Player};

/// A header's notes may be of any length, and a label must fit in a table.
const DESCRIPTION_CHARACTERS_MAX: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub name: String,
    pub kind: Kind,
    /// The model and its options, or the program's fingerprint, as the header gives them.
    /// It is empty if the name and the kind say all that is known.
    pub description: String,
}

impl Identity {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, description: String::new() }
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
        Self { name: seat.name.clone(), kind: seat.kind, description: parts.join(", ") }
    }

    fn key(&self) -> (&str, &str, &str) {
        (&self.name, self.kind.name(), &self.description)
    }

    fn short_description(&self) -> String {
        match self.description.char_indices().nth(DESCRIPTION_CHARACTERS_MAX) {
            Some((end, _)) => {
                let digest = gyoji_core::Digest::of(self.description.as_bytes());
                format!("{}… {digest:.8}", &self.description[..end])
            }
            None => self.description.clone(),
        }
    }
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

/// The player in full, which does not depend on who else is listed.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.description.is_empty() {
            f.write_str(&self.name)
        } else {
            write!(f, "{} ({})", self.name, self.short_description())
        }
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
        for &player in namesakes {
            let (name, kind) = (&player.name, player.kind.name());
            let wanted = match player.short_description() {
                description if description.is_empty() => format!("{name} ({kind})"),
                description if kinds_differ => format!("{name} ({kind}, {description})"),
                description => format!("{name} ({description})"),
            };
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
