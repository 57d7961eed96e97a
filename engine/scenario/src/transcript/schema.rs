//! The shapes of replies.

use gyoji_core::{Message, message};
use serde_json::{Value, json};

use super::Version;
use crate::{Play, View, limits, model::Op};

/// The member of a seat's reply that holds its notes to itself.
pub const MEMORY: &str = "memory";

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// A character, who is the player unless one is given.
    Actor,
    Character,
    Name,
    Number,
    Truth,
}

use Sort::{Actor, Character, Name, Number, Truth};

impl Sort {
    pub fn noun(self) -> Message {
        match self {
            Actor | Character => message!("scenario.type.character", "a character's id"),
            Name => message!("scenario.type.string", "a string"),
            Number => message!("scenario.type.number", "a whole number of at most nine digits"),
            Truth => message!("scenario.type.boolean", "true or false"),
        }
    }
}

type Shape = (&'static str, &'static [(&'static str, Sort)]);

pub const OPS: [Shape; 12] = [
    ("add_item", &[("item", Name)]),
    ("remove_item", &[("item", Name)]),
    ("give_item", &[("from", Actor), ("to", Character), ("item", Name)]),
    ("set_flag", &[("key", Name), ("value", Truth)]),
    ("move", &[("to", Name)]),
    ("adjust_stat", &[("entity", Actor), ("key", Name), ("delta", Number)]),
    ("scale_stat", &[("entity", Actor), ("key", Name), ("num", Number), ("den", Number)]),
    ("request_roll", &[("sides", Number), ("dc", Number)]),
    ("check", &[("entity", Actor), ("stat", Name), ("sides", Number), ("dc", Number)]),
    ("attempt_challenge", &[("entity", Actor), ("challenge", Name)]),
    ("cast_vote", &[("voter", Actor), ("target", Character)]),
    ("use_power", &[("entity", Actor), ("power", Name), ("target", Character)]),
];

/// The ops that only an author may use. They are read too, so that the log shows what was refused.
pub const AUTHORS_OPS: [Shape; 6] = [
    ("record_turn", &[("entity", Actor), ("key", Name)]),
    ("resolve_vote", &[]),
    ("grant_skill", &[("entity", Actor), ("skill", Name)]),
    ("set_attribute", &[("entity", Actor), ("key", Name), ("value", Name)]),
    ("set_presence", &[("entity", Actor), ("present", Truth)]),
    ("roll_stat", &[("entity", Actor), ("key", Name), ("count", Number), ("sides", Number)]),
];

/// The ops that this scenario has any use for.
pub fn useful_ops(game: &Play) -> impl Iterator<Item = &'static Shape> {
    let scenario = game.scenario();
    let (places, characters) = (|| scenario.locations.values(), || scenario.characters.values());
    let has_items = places().any(|place| !place.items.is_empty())
        || characters().any(|character| !character.inventory.is_empty())
        || scenario.effects().any(|op| matches!(op, Op::AddItem { .. } | Op::GiveItem { .. }));
    OPS.iter().filter(move |(name, _)| match *name {
        "add_item" | "remove_item" | "give_item" => has_items,
        "set_flag" => !scenario.allowed_flags.is_subset(&game.index().reserved_flags),
        "move" => places().any(|place| !place.exits.is_empty()),
        "adjust_stat" | "scale_stat" | "check" => {
            characters().any(|character| !character.stats.is_empty())
        }
        "attempt_challenge" => !scenario.challenges.is_empty(),
        "cast_vote" => !scenario.vote_rules.is_empty(),
        "use_power" => !scenario.powers.is_empty(),
        // Dice that decide nothing only distract from a vote.
        _ => scenario.vote_rules.is_empty() || !scenario.challenges.is_empty(),
    })
}

/// With every member required and no other allowed, as the strictest provider wants.
fn object<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let (names, schemas): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let properties = Value::from_iter(names.iter().copied().zip(schemas));
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

fn one_of(words: &[&str]) -> Value {
    json!({ "type": "string", "enum": words })
}

fn text(limit: usize) -> Value {
    json!({ "type": "string", "minLength": 0, "maxLength": limit })
}

fn or_null(schema: Value) -> Value {
    json!({ "anyOf": [schema, { "type": "null" }] })
}

pub fn of_proposal(game: &Play) -> Value {
    let ids = Vec::from_iter(game.scenario().characters.keys().map(String::as_str));
    let member = |&(name, sort): &(&'static str, Sort)| {
        let schema = match sort {
            Actor | Character => one_of(&ids),
            Name => json!({ "type": "string" }),
            Number => json!({ "type": "integer" }),
            Truth => json!({ "type": "boolean" }),
        };
        (name, schema)
    };
    let op = |(name, members): &Shape| {
        object([("op", one_of(&[name]))].into_iter().chain(members.iter().map(member)))
    };
    let ops = json!({ "type": "array", "items": { "anyOf": Vec::from_iter(useful_ops(game).map(op)) }, "minItems": 0, "maxItems": limits::OPS });
    // Shorter than the limits, since some servers spell a bound out in their grammar.
    object([("narration", text(1500)), ("ops", ops), ("summary", text(1000))])
}

/// An author may have given a power the same name, and then the member is the power's.
pub fn has_memory(view: &View<'_>) -> bool {
    view.duties.iter().all(|duty| duty.name != MEMORY)
}

/// The members of an act that every version has. `name` says what to call each character.
fn act_members<'a>(view: &View<'a>, name: &dyn Fn(&'a str) -> &'a str) -> Vec<(&'a str, Value)> {
    let someone = |ids: &[&'a str]| one_of(&Vec::from_iter(ids.iter().map(|id| name(id))));
    let mut members = Vec::new();
    if view.may_speak {
        members.push(("say", text(limits::SPEECH)));
        if !view.scenario.roles.is_empty() {
            let anyone = someone(&Vec::from_iter(view.cast.iter().map(|figure| figure.id)));
            members.push(("suspect", or_null(anyone.clone())));
            let report = object([("target", anyone), ("shows", text(limits::NAME))]);
            members.push(("report", or_null(report)));
        }
    }
    for duty in &view.duties {
        let target = someone(&duty.targets);
        members.push((duty.name, if duty.chosen.is_some() { or_null(target) } else { target }));
    }
    members
}

/// The members that version 2 adds.
fn later_members(view: &View<'_>) -> Vec<(&'static str, Value)> {
    let roles = Vec::from_iter(view.scenario.roles.keys().map(String::as_str));
    let members = [
        view.may_claim.then(|| ("claim", or_null(one_of(&roles)))),
        view.may_be_ready.then(|| ("ready", json!({ "type": "boolean" }))),
        has_memory(view).then(|| (MEMORY, or_null(text(limits::MEMORY)))),
    ];
    members.into_iter().flatten().collect()
}

/// For a model, which knows the characters as its prompt calls them.
pub fn of_act<'a>(version: Version, game: &'a Play, view: &View<'a>) -> Value {
    if version == Version::First {
        return object(act_members(view, &|id| id));
    }
    object(act_members(view, &|id| game.unique_name(id)).into_iter().chain(later_members(view)))
}

/// For a program, whose view has ids. What was a whole reply in the first version still is.
pub fn of_programs_act(version: Version, game: &Play, view: &View<'_>) -> Value {
    let mut schema = object(act_members(view, &|id| id));
    if version != Version::First {
        for (name, member) in later_members(view) {
            schema["properties"][name] = member;
        }
        // A program may hand this to a model, along with a prompt that has only names.
        let ids = view.cast.iter().map(|it| format!("{} is {}", game.unique_name(it.id), it.id));
        schema["description"] = format!("Give ids: {}.", Vec::from_iter(ids).join(", ")).into();
    }
    schema
}
