//! Every key of a scenario, a package and a character file.

use std::sync::LazyLock;

use gyoji_scenario::limits;

use super::{
    language::{self, CONTESTS, DICE, PERCENTILES},
    shape::{
        Definitions, Field, ID, INTEGER,
        Noun::{self, Attribute, AttributeValue, Character, Flag, Location, Role, Stat},
        Shape::{self, Bool, Like, Number, Record, Short, Tagged, Text, Word},
        lacking, list, map, may, must, name, skipped, variant,
    },
};

pub const CAMPAIGNS: &str = "campaigns";
const PUSHING: &str = "pushed rolls";

const GATE: Shape = Like("gate");

pub static FORMAT: LazyLock<Definitions> = LazyLock::new(|| {
    let holder = vec![
        must("key", name(Attribute), "An attribute's name, such as the role's key."),
        must("value", name(AttributeValue), "Whoever has this value is meant."),
    ];
    Definitions::from([
        ("scenario", Record([story(), rules(), secrecy()].into_iter().flatten().collect())),
        ("package", package()),
        ("character", character()),
        ("location", location()),
        ("trigger", trigger()),
        ("goal", goal()),
        ("challenge", challenge()),
        ("outcome", Record(outcome())),
        ("power", power()),
        ("holder", Record(holder)),
        ("bounds", bounds()),
        ("gate", language::gate()),
        ("op", language::op()),
    ])
});

fn names(key: &'static str, noun: Noun, about: &'static str) -> Field {
    may(key, list(name(noun)), about)
}

fn by_flag(key: &'static str, shape: Shape, about: &'static str) -> Field {
    may(key, Shape::Map(Some(Flag), shape.into()), about)
}

fn effects() -> Field {
    may("effects", list(Like("op")), "Ops, applied in order and unchecked.")
}

fn narration() -> Field {
    may("narration", Text, "Told to everyone, word for word.")
}

fn setting() -> Vec<Field> {
    vec![
        may("title", Text, "The title."),
        may("description", Text, "What every player is told at the start."),
        may("world", Text, "The setting and its customs, for whoever plays the characters."),
        may(
            "language",
            Word(&["en", "ja"], &[]),
            "The language of play. The default is that of the prose. Gyoji only.",
        ),
        skipped("facts_policy", "a narrator's list of facts"),
        skipped("use_tts", "speech"),
    ]
}

fn person() -> Vec<Field> {
    vec![
        may("name", Text, "The name that players see."),
        may("profile", Text, "Who they are and how they speak."),
        skipped("icon", "images"),
    ]
}

fn story() -> Vec<Field> {
    let own = [
        may("protagonist", Record(person()), "The character whose id is `player`."),
        must("start", name(Location), "The id of the location where play starts."),
        must("locations", map(Like("location")), "The locations, by id."),
        may("cast", list(ID), "Characters to read from `characters/<id>.yaml`."),
        may("characters", map(Like("character")), "Characters, by id. They win over the cast's."),
        may("initial_stats", map(Like("bounds")), "The player's stats."),
        may("initial_skills", list(ID), "The player's skills."),
        may("initial_inventory", list(ID), "The player's items."),
        may("initial_attributes", map(Text), "The player's attributes."),
    ];
    setting().into_iter().chain(own).collect()
}

fn rules() -> Vec<Field> {
    let deal = vec![
        must("key", ID, "The attribute that holds each member's role."),
        must("pool", map(Number(0, limits::MEMBERS as i32)), "How many there are of each role."),
        must(
            "among",
            list(name(Character)),
            "Who is dealt a role, in the order of a table's seats.",
        ),
    ];
    let vote_rule = vec![
        may("when", GATE, "The vote is open while this holds. The default is always."),
        may("voter_attribute", Like("holder"), "Only these may vote, and in secret."),
    ];
    vec![
        may("allowed_flags", list(ID), "Every flag that there is."),
        by_flag("flag_rules", GATE, "What must hold for a narrator to make a flag true."),
        by_flag("flag_titles", Text, "What players see while a flag is true."),
        by_flag("flag_hints", Text, "Tells the narrator when to set a flag."),
        names("global_flags", Flag, "Flags that would outlast this scenario in a campaign."),
        may("triggers", list(Like("trigger")), "After each turn, those that hold fire in order."),
        may("challenges", map(Like("challenge")), "Rolls that a narrator may call for, by id."),
        may("goal", GATE, "The one ending, if there is no list of `goals`."),
        may("goals", list(Like("goal")), "The endings. The first that holds ends the game."),
        may("role_assignment", Record(deal), "The deal."),
        may("vote_rules", list(Record(vote_rule)), "Who may vote, and when. With none, nobody."),
        may("powers", map(Like("power")), "Inspection and protection, by id. Gyoji only."),
        may(
            "know_each_other",
            list(Like("holder")),
            "Circles whose members know each other, and whisper by night. Gyoji only.",
        ),
        may("check_style", Word(&["additive"], &[("percentile", PERCENTILES)]), "How checks go."),
        skipped("persistent_flags", CAMPAIGNS),
        lacking("contests", CONTESTS),
        lacking("spend_rules", "bought successes"),
        lacking("push_cost", PUSHING),
    ]
}

fn secrecy() -> Vec<Field> {
    vec![
        names("secret_attributes", Attribute, "Each character knows only their own value."),
        names("hidden_attributes", Attribute, "Only the narrator sees them."),
        names("hidden_stats", Stat, "Only the narrator sees them."),
        names("hidden_flags", Flag, "Only the narrator sees them."),
        names("internal_stats", Stat, "Not even the narrator sees them."),
        names("internal_flags", Flag, "Not even the narrator sees them."),
    ]
}

fn package() -> Shape {
    let player = person().into_iter().chain([
        may("stats", map(Like("bounds")), "The player's stats. They win over the scenario's."),
        may("skills", list(ID), "Joined to the scenario's."),
        may("items", list(ID), "Joined to the scenario's."),
        may("attributes", map(Text), "The player's attributes. They win over the scenario's."),
    ]);
    let globals = vec![may("flags", list(ID), "Joined to the scenario's `allowed_flags`.")];
    let own = [
        must("entry", ID, "The scenario's file, within this folder."),
        may("author", Text, "For information."),
        may("version", Text, "For information."),
        may("engine", Text, "For information."),
        may("player", Record(player.collect()), "The protagonist."),
        may("globals", Record(globals), "What every scenario of the package shares."),
    ];
    Record(own.into_iter().chain(setting()).collect())
}

fn character() -> Shape {
    let own = [
        may("stats", map(Like("bounds")), "Numbers, by name."),
        may("skills", list(ID), "The skills that they start with."),
        may("inventory", list(ID), "The items that they start with."),
        may("attributes", map(Text), "Texts, by name."),
        may("taboos", list(GATE), "A proposal that makes one of these true is refused."),
        skipped("rolls", CONTESTS),
    ];
    Record(person().into_iter().chain(own).collect())
}

fn bounds() -> Shape {
    Short(vec![
        must("initial", INTEGER, "The value at the start."),
        may("min", INTEGER, "The least value. The default is 0."),
        may("max", INTEGER, "The greatest value. The default is none."),
    ])
}

fn location() -> Shape {
    let exit = vec![
        must("to", name(Location), "A location's id. An exit is one-way."),
        may("gate", GATE, "What must hold to pass."),
    ];
    let item = vec![
        may("when", GATE, "What must hold to take it."),
        may("take", Word(&["once", "infinite", "fixed"], &[]), "How often it can be taken."),
    ];
    Record(vec![
        may("title", Text, "The name that players see."),
        may("description", Text, "What is there."),
        names("present", Character, "Who is on stage here."),
        may("exits", list(Record(exit)), "The ways out."),
        may("items", map(Short(item)), "What lies here, by id: a gate, or `when` and `take`."),
        skipped("image", "images"),
        skipped("bgm", "sound"),
    ])
}

fn trigger() -> Shape {
    Record(vec![
        must("id", ID, "A name of its own."),
        must("when", GATE, "It fires when this holds."),
        effects(),
        narration(),
        may("repeatable", Bool, "It may fire once on every turn, and not only once a game."),
        skipped("recall", "memoria"),
        skipped("image", "images"),
        skipped("image_mode", "images"),
        skipped("sound", "sound"),
    ])
}

fn goal() -> Shape {
    Record(vec![
        must("id", ID, "A name of its own."),
        must("when", GATE, "The game ends when this holds."),
        may("title", Text, "The name that players see."),
        may("hint", Text, "Tells players how it is reached."),
        narration(),
        may("visible", Bool, "Whether players are told of it beforehand. The default is true."),
        names("winners", Role, "The roles that win. The default is read from `when`. Gyoji only."),
        skipped("epilogue_prompt", "epilogues"),
    ])
}

fn outcome() -> Vec<Field> {
    let flag = may("flag", name(Flag), "A flag to make true.");
    vec![flag, effects(), narration(), skipped("sound", "sound")]
}

fn challenge() -> Shape {
    let tier = outcome().into_iter().chain([
        must(
            "natural",
            Word(&["min", "max", "at_most", "at_least"], &[]),
            "What the dice alone must show.",
        ),
        may("threshold", INTEGER, "For `at_most` and `at_least`."),
    ]);
    let modifier = vec![
        must("when", GATE, "It applies while this holds."),
        must("bonus", INTEGER, "Added to the total."),
    ];
    Record(vec![
        may("description", Text, "What is tried."),
        may("entity", name(Character), "Who rolls, whomever the op names."),
        may("requires", GATE, "What must hold for a narrator to call for it."),
        may("stat", name(Stat), "A stat that is added to the roll."),
        may("sides", Number(0, limits::SIDES), "The sides of each die."),
        may("count", DICE, "How many dice. The default is 1."),
        may("times", Number(1, limits::TIMES), "Multiplies the dice. The default is 1."),
        may("dc", INTEGER, "The least total that succeeds."),
        may("modifiers", list(Record(modifier)), "Bonuses that depend on the state."),
        may(
            "resolution",
            Word(&["additive", "none"], &[("percentile", PERCENTILES)]),
            "With `none` there is no roll, and it succeeds.",
        ),
        may("on_success", Like("outcome"), "What follows a success."),
        may("on_failure", Like("outcome"), "What follows a failure."),
        may("tiers", map(Record(tier.collect())), "The first by name that matches applies too."),
        skipped("on_critical", PERCENTILES),
        skipped("on_extreme", PERCENTILES),
        skipped("on_hard", PERCENTILES),
        skipped("on_fumble", PERCENTILES),
        skipped("spendable", "bought successes"),
        lacking("expr", "expressions"),
        lacking("pushable", PUSHING),
        lacking("on_push_failure", PUSHING),
    ])
}

fn power() -> Shape {
    let common = || {
        vec![
            may("title", Text, "What its holder is asked to do."),
            may("when", GATE, "It can be used while this holds. The default is always."),
            must("holder", Like("holder"), "Who has it."),
        ]
    };
    let inspection = common().into_iter().chain([
        must("key", name(Attribute), "The attribute that is inspected."),
        may(
            "shows",
            Shape::Map(Some(AttributeValue), Text.into()),
            "What the holder is told, for each value.",
        ),
        may("otherwise", Text, "What any other value shows as. The default is itself."),
    ]);
    let variants = vec![
        variant("inspect", "Tells its holder one character's attribute.", inspection.collect()),
        variant("protect", "Keeps one character from dying of the next count.", common()),
    ];
    Tagged("does", variants)
}
