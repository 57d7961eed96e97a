//! The commands and their arguments. The reader, the schemas and `api.json` are all made from this.

use serde_json::{Value, json};

use crate::Reason;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Id,
    Number,
    Code,
    Spell,
    Queue,
    Truth,
}

pub struct Command {
    pub name: &'static str,
    /// Another name for `unit`: the one that OpenWar3's `api.json` gives it.
    pub actor: &'static str,
    /// Each with whether it is required.
    pub arguments: &'static [(&'static str, Sort, bool)],
    pub about: &'static str,
}

const X: (&str, Sort, bool) = ("x", Sort::Number, true);
const Y: (&str, Sort, bool) = ("y", Sort::Number, true);
const TARGET: (&str, Sort, bool) = ("target", Sort::Id, true);
const ANY_TARGET: (&str, Sort, bool) = ("target", Sort::Id, false);
const CODE: (&str, Sort, bool) = ("code", Sort::Code, true);
const QUEUE: (&str, Sort, bool) = ("queue", Sort::Queue, false);

macro_rules! commands {
    ($($name:literal $actor:literal $arguments:tt $about:literal,)+) => {
        pub const COMMANDS: &[Command] = &[$(Command { name: $name, actor: $actor, arguments: &$arguments, about: $about },)+];
    };
}

commands! {
    "move" "units" [X, Y, QUEUE] "Walk there, and fight nothing on the way.",
    "attack_move" "units" [X, Y, QUEUE] "Walk there, and fight whatever is met.",
    "attack" "units" [TARGET, ("force", Sort::Truth, false), QUEUE] "Fight one target while it is in sight. With force, it may be one's own.",
    "stop" "units" [] "Drop every order.",
    "hold" "units" [QUEUE] "Stand still, and fight only what is in range.",
    "gather" "workers" [TARGET, QUEUE] "Harvest a mine or a tree, until told otherwise.",
    "repair" "workers" [("building", Sort::Id, true), QUEUE] "Raise a foundation, or mend a building.",
    "build" "worker" [CODE, X, Y, QUEUE] "Build on the cell of that point. It is paid for at once.",
    "build_near" "worker" [CODE, X, Y, ("min_r", Sort::Number, false), ("max_r", Sort::Number, false)] "Build on the nearest free site between min_r (450) and max_r (1500) from that point.",
    "train" "building" [CODE] "Add a unit to the queue. It is paid for at once.",
    "cancel" "building" [] "Give up a foundation, or else the last of the queue.",
    "rally" "building" [("x", Sort::Number, false), ("y", Sort::Number, false), ANY_TARGET] "Send new units to a point, or new workers to a mine or a tree. With neither, to nowhere.",
    "learn" "hero" [("ability", Sort::Spell, true)] "Spend a skill point.",
    "cast" "u" [("spell", Sort::Spell, true), ANY_TARGET] "Cast a spell that has been learnt.",
    "revive" "altar" [] "Queue the fallen hero.",
}

impl Sort {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Id => "an id",
            Self::Number => "a number within a million of 0",
            Self::Code => "the code of a type",
            Self::Spell => "a spell's name or code",
            Self::Queue => "\"after\"",
            Self::Truth => "true or false",
        }
    }
}

/// `docs/arena.api.json`.
pub fn api() -> Value {
    let commands = COMMANDS.iter().map(|command| {
        let arguments = [("unit", Sort::Id, true)].iter().chain(command.arguments);
        let arguments = arguments.map(|&(name, sort, required)| json!({ "name": name, "is": sort.noun(), "required": required }));
        json!({ "name": command.name, "about": command.about, "unit_alias": command.actor, "arguments": Value::from_iter(arguments) })
    });
    json!({
        "protocol": super::VERSION,
        "commands": Value::from_iter(commands),
        "reasons": Value::from_iter(Reason::ALL.iter().map(|reason| (reason.name(), reason.meaning().to_string()))),
    })
}
