//! From the files' terms to the engine's: one scenario, with its package and cast folded in.

use std::collections::BTreeMap;

use gyoji_scenario::{
    PLAYER, Scenario,
    model::{
        Ability, Bounds, Challenge, Character, Consequence, Dice, Gate, Goal, Holder, Language,
        Names, Natural, Power, Tier,
    },
};
use serde::Deserialize;

/// The keys in which a scenario's file differs from the engine's scenario.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Board {
    language: Option<Language>,
    protagonist: Character,
    initial_stats: BTreeMap<String, Bounds>,
    initial_skills: Names,
    initial_inventory: Names,
    initial_attributes: BTreeMap<String, String>,
    goal: Option<Gate>,
    challenges: BTreeMap<String, WrittenChallenge>,
    powers: BTreeMap<String, WrittenPower>,
    #[serde(flatten)]
    rest: Scenario,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Package {
    title: String,
    description: String,
    world: String,
    language: Option<Language>,
    player: Protagonist,
    globals: Globals,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Protagonist {
    items: Names,
    #[serde(flatten)]
    rest: Character,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Globals {
    flags: Names,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenChallenge {
    resolution: String,
    sides: i32,
    count: Option<i32>,
    times: Option<i32>,
    tiers: BTreeMap<String, WrittenTier>,
    #[serde(flatten)]
    rest: Challenge,
}

#[derive(Deserialize)]
struct WrittenTier {
    natural: Natural,
    threshold: Option<i32>,
    #[serde(flatten)]
    then: Consequence,
}

#[derive(Deserialize)]
struct WrittenPower {
    #[serde(default)]
    title: String,
    #[serde(default)]
    when: Gate,
    holder: Holder,
    #[serde(flatten)]
    ability: Ability,
}

impl From<WrittenChallenge> for Challenge {
    fn from(written: WrittenChallenge) -> Self {
        let WrittenChallenge { resolution, sides, count, times, tiers, rest } = written;
        let dice = Dice { count: count.unwrap_or(1), sides, times: times.unwrap_or(1) };
        let tiers = tiers.into_iter().map(|(name, WrittenTier { natural, threshold, then })| {
            (name, Tier { natural, threshold, then })
        });
        Self { dice: (resolution != "none").then_some(dice), tiers: tiers.collect(), ..rest }
    }
}

fn overwrite(text: &mut String, with: String) {
    if !with.trim().is_empty() {
        *text = with;
    }
}

fn overlay(player: &mut Character, with: Character) {
    overwrite(&mut player.name, with.name);
    overwrite(&mut player.profile, with.profile);
    player.stats.extend(with.stats);
    player.skills.extend(with.skills);
    player.inventory.extend(with.inventory);
    player.attributes.extend(with.attributes);
}

pub fn fold(board: Board, package: Package, cast: BTreeMap<String, Character>) -> Scenario {
    let mut scenario = board.rest;
    scenario.characters.extend(cast);
    let player = scenario.characters.entry(PLAYER.into()).or_default();
    let own = Character {
        stats: board.initial_stats,
        skills: board.initial_skills,
        inventory: board.initial_inventory,
        attributes: board.initial_attributes,
        ..board.protagonist
    };
    overlay(player, own);
    overlay(player, Character { inventory: package.player.items, ..package.player.rest });
    overwrite(&mut scenario.title, package.title);
    overwrite(&mut scenario.description, package.description);
    overwrite(&mut scenario.world, package.world);
    scenario.allowed_flags.extend(package.globals.flags);
    if scenario.goals.is_empty() {
        scenario.goals.extend(board.goal.map(|when| Goal { when, ..Goal::default() }));
    }
    scenario.challenges.extend(board.challenges.into_iter().map(|(id, one)| (id, one.into())));
    for (id, WrittenPower { title, when, holder, ability }) in board.powers {
        scenario.powers.insert(id, Power { title, when, holder, ability });
    }
    scenario.language = package.language.or(board.language).unwrap_or_else(|| language(&scenario));
    scenario
}

/// That of the prose. Names are left out, since the engine's own are Japanese in every file.
fn language(scenario: &Scenario) -> Language {
    let prose = [&scenario.title, &scenario.description, &scenario.world]
        .into_iter()
        .chain(scenario.locations.values().map(|place| &place.description))
        .chain(scenario.characters.values().map(|character| &character.profile))
        .chain(scenario.triggers.iter().map(|trigger| &trigger.narration))
        .chain(scenario.goals.iter().map(|goal| &goal.narration));
    // A Japanese character says about as much as two letters.
    let leaning = prose.flat_map(|text| text.chars()).map(|character| match character {
        'ぁ'..='ヿ' | '一'..='鿿' => 2,
        _ => -i64::from(character.is_alphabetic()),
    });
    if leaning.sum::<i64>() > 0 { Language::Ja } else { Language::En }
}
