//! The format's small language: gates, which ask, and ops, which change.

use gyoji_scenario::limits;

use super::shape::{
    Field, ID, INTEGER, Noun,
    Shape::{self, Bool, Like, Number},
    Variant, list, may, must, name, variant,
};

const SIDES: Shape = Number(1, limits::SIDES);
pub const CONTESTS: &str = "contests";
pub const PERCENTILES: &str = "percentile checks";
pub const DICE: Shape = Number(1, limits::DICE);

fn entity() -> Field {
    may("entity", name(Noun::Character), "A character's id. The default is `player`.")
}

fn stat(key: &'static str) -> Field {
    must(key, name(Noun::Stat), "A stat's name.")
}

fn item() -> Field {
    must("item", name(Noun::Item), "An item's id.")
}

fn flag() -> Vec<Field> {
    vec![
        must("key", name(Noun::Flag), "One of `allowed_flags`."),
        must("value", Bool, "`true` or `false`. A flag starts false."),
    ]
}

fn attribute(value: Shape) -> Vec<Field> {
    let key = must("key", name(Noun::Attribute), "An attribute's name, such as the role's key.");
    vec![entity(), key, must("value", value, "The attribute's value.")]
}

pub fn gate() -> Shape {
    let bound =
        || vec![entity(), stat("key"), must("value", INTEGER, "The number to compare with.")];
    let parts = || vec![must("of", list(Like("gate")), "A list of gates.")];
    let location = must("at", name(Noun::Location), "A location's id.");
    let skill = must("skill", name(Noun::Skill), "A skill's name.");
    let turns = must("turns", INTEGER, "How many turns must have passed.");
    let variants = vec![
        variant("always", "Always holds.", vec![]),
        variant("flag_is", "The flag has this value.", flag()),
        variant("location_is", "The player is at this location.", vec![location]),
        variant("has_item", "The character holds the item.", vec![entity(), item()]),
        variant("has_skill", "The character has the skill.", vec![entity(), skill]),
        variant("stat_at_least", "The stat is this or more.", bound()),
        variant("stat_at_most", "The stat is this or less.", bound()),
        variant(
            "attribute_is",
            "The attribute has this value.",
            attribute(name(Noun::AttributeValue)),
        ),
        variant(
            "turns_since",
            "So many turns have passed since `record_turn` wrote the stat, or since the start.",
            vec![entity(), stat("key"), turns],
        ),
        variant("has_voted", "The character has a ballot in the box.", vec![entity()]),
        variant("all", "Every one of the gates holds.", parts()),
        variant("any", "At least one of the gates holds.", parts()),
    ];
    Shape::Tagged("kind", variants)
}

pub fn op() -> Shape {
    let character = |key, about| must(key, name(Noun::Character), about);
    let or_player = |key| Field { key, ..entity() };
    let sides = || must("sides", SIDES, "The sides of each die.");
    let dc = || must("dc", INTEGER, "The least total that succeeds.");
    let target = || character("target", "The id of the character who is chosen.");
    let variants = vec![
        variant("add_item", "The player gains an item.", vec![item()]),
        variant("remove_item", "The player loses an item.", vec![item()]),
        variant(
            "give_item",
            "An item changes hands.",
            vec![or_player("from"), character("to", "The id of whoever receives it."), item()],
        ),
        variant("set_flag", "Sets a flag, which no narrator may then set.", flag()),
        variant(
            "move",
            "Moves the player.",
            vec![must("to", name(Noun::Location), "A location's id.")],
        ),
        variant(
            "adjust_stat",
            "Adds to a stat, within its bounds.",
            vec![entity(), stat("key"), must("delta", INTEGER, "The number to add.")],
        ),
        variant(
            "scale_stat",
            "Multiplies a stat by a fraction, rounding toward zero.",
            vec![
                entity(),
                stat("key"),
                must("num", INTEGER, "The numerator."),
                must("den", INTEGER, "The denominator."),
            ],
        ),
        variant("request_roll", "Rolls a die, and only reports it.", vec![sides(), dc()]),
        variant(
            "check",
            "Rolls a die, adds a stat, and only reports it.",
            vec![entity(), stat("stat"), sides(), dc()],
        ),
        variant(
            "attempt_challenge",
            "Rolls a challenge, and applies what follows.",
            vec![entity(), must("challenge", name(Noun::Challenge), "A challenge's id.")],
        ),
        variant("cast_vote", "Puts a ballot in the box.", vec![or_player("voter"), target()]),
        variant(
            "use_power",
            "Chooses a power's target, for the next `resolve_vote`. Gyoji only.",
            vec![entity(), must("power", name(Noun::Power), "A power's id."), target()],
        ),
        variant(
            "record_turn",
            "Writes the turn's number into a stat, for `turns_since`.",
            vec![entity(), must("key", ID, "The timer's name. It needs no declaration.")],
        ),
        variant(
            "resolve_vote",
            "Applies the powers, kills the most voted unless protected, and empties the box.",
            vec![],
        ),
        variant(
            "grant_skill",
            "The character gains a skill.",
            vec![entity(), must("skill", ID, "A skill's name.")],
        ),
        variant("set_attribute", "Overwrites an attribute.", attribute(Shape::Text)),
        variant(
            "set_presence",
            "Puts a character on or off stage, at every location.",
            vec![entity(), must("present", Bool, "`true` or `false`.")],
        ),
        variant(
            "roll_stat",
            "Adds a roll of dice to a stat, within its bounds.",
            vec![
                entity(),
                stat("key"),
                must("count", DICE, "How many dice."),
                sides(),
                may("bonus", INTEGER, "Added to the dice."),
                may("negate", Bool, "Subtract instead."),
            ],
        ),
        Variant { name: "check_under", about: PERCENTILES, fields: None },
        Variant { name: "attempt_contest", about: CONTESTS, fields: None },
    ];
    Shape::Tagged("op", variants)
}
