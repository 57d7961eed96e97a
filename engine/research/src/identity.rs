//! Who a player is: its name, together with what played under that name.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use gyoji_core::{AnsweredBy, Instructions, Kind, Player};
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
    /// The roster's word for the arm of an experiment that it is in. The description has it too.
    pub condition: Option<String>,
    /// The models that answered for it, by its provider's word. It is empty if none is recorded.
    pub answered_by: Vec<String>,
    /// Whether more than one model has answered to its name, in the logs that are taken together.
    pub is_rerouted: bool,
}

impl Identity {
    /// The member of a seat's notes that names its condition.
    pub const CONDITION: &str = "condition";
    /// The member that says which of its player's seats it is, from 1, if that has several.
    pub const COPY: &str = "copy";

    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        let (description, condition, answered_by, is_rerouted) = Default::default();
        Self { name: name.into(), kind, description, condition, answered_by, is_rerouted }
    }

    /// What one of a player's several seats is called, since no two seats may have one name.
    pub fn seat_name(player: &str, copy: u32) -> String {
        format!("{player} #{copy}")
    }

    /// The name of a seat's player.
    pub fn name_of(seat: &Player) -> &str {
        let suffix = Self::copy_of(seat).map(|copy| Self::seat_name("", copy));
        suffix.and_then(|suffix| seat.name.strip_suffix(&suffix)).unwrap_or(&seat.name)
    }

    /// Whether a seat's name could give away its condition, or which other seats are its player's.
    pub fn is_in_experiment(seat: &Player) -> bool {
        [Self::CONDITION, Self::COPY].into_iter().any(|name| seat.note(name).is_some())
    }

    pub(crate) fn copy_of(seat: &Player) -> Option<u32> {
        seat.note(Self::COPY)?.parse().ok()
    }

    /// Whether the two are alike but for the models that answered.
    pub(crate) fn is_asked_for_as(&self, other: &Self) -> bool {
        (&self.name, self.kind, &self.description) == (&other.name, other.kind, &other.description)
    }

    pub fn of(seat: &Player) -> Self {
        Self::without(seat, &[])
    }

    /// Leaves out any of `choices` that ends the seat's description, since it makes no other player.
    pub fn without(seat: &Player, choices: &[&str]) -> Self {
        let (name, note) = (Self::name_of(seat), |name| seat.note(name));
        let player = note("player").unwrap_or_default();
        let without = |choice: &&str| player.strip_suffix(choice)?.strip_suffix(", ");
        let player = choices.iter().find_map(without).unwrap_or(&player);
        let player = match player.split_once(':') {
            Some(("model", model)) => model,
            // Some logs have no notes on a built-in bot or a person, and it is the same player.
            Some(("bot", bot)) if is_usual_name(name, bot) => "",
            None if player == "human" => "",
            None if player == "exec" => "program",
            _ => player,
        };
        let what = [player.into(), note("program").unwrap_or_default()].join(" ");
        let version = note("version").map(|version| format!("version {version}"));
        let condition = note(Self::CONDITION).map(|condition| shortened(&condition));
        let parts = [
            Some(what.trim().to_owned()).filter(|what| !what.is_empty()),
            version,
            condition.as_ref().map(|condition| format!("condition {condition}")),
            note(Instructions::MEMBER).map(|hash| format!("instructions {hash:.12}")),
        ];
        let description = Vec::from_iter(parts.into_iter().flatten()).join(", ");
        Self { description, condition, ..Self::new(name, seat.kind) }
    }

    /// The player as one game's notes describe it.
    pub fn answered(self, by: AnsweredBy) -> Self {
        Self { answered_by: by.models, ..self }
    }

    fn key(&self) -> impl Ord {
        let Self { name, kind, description, condition, answered_by, is_rerouted } = self;
        (name, kind.name(), description, condition, answered_by, is_rerouted)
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
