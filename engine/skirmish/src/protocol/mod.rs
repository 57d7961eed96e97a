//! The messages between a referee and a bot. `docs/arena.md` describes them.

mod commands;
mod reader;
mod schema;

use serde::Serialize;
use serde_json::{Value, json};

pub(crate) use commands::COMMANDS;
pub use commands::api;
pub use reader::{Heard, hear, read_actions};
pub(crate) use schema::argument;
pub use schema::schema;

use crate::{CELL, Ground, Kind, Match, STEP_MS, Slot, Spell, View, limits, unit::Job};

/// The greeting's `protocol`. Members may be added within a version.
pub const VERSION: u32 = 1;

fn type_entry(kind: Kind) -> (&'static str, Value) {
    let stats = kind.stats();
    let feeds = kind.is_building();
    let entry = json!({
        "name": stats.name,
        "race": stats.race,
        "class": stats.class,
        "gold": stats.price.gold,
        "lumber": stats.price.lumber,
        "food": if feeds { 0 } else { stats.food },
        "feeds": if feeds { stats.food } else { 0 },
        "timeMs": stats.steps * STEP_MS,
        "hp": stats.hp,
        "armour": stats.armour,
        "damage": stats.damage,
        "cooldownMs": stats.cooldown * STEP_MS,
        "range": stats.range,
        "speed": stats.speed * (1000 / STEP_MS) as i32,
        "sight": stats.sight,
        "size": kind.size() * CELL,
        "madeBy": kind.maker(),
        "requires": kind.prerequisite(),
        "spells": kind.spells(),
    });
    (stats.code, entry)
}

fn spell_entry(spell: Spell) -> (&'static str, Value) {
    let ranks = || 1..=Spell::RANKS;
    let entry = json!({
        "name": spell.name(),
        "mana": Spell::MANA,
        "range": if spell == Spell::Fury { 0 } else { Spell::RANGE },
        "cooldownMs": spell.cooldown() * STEP_MS,
        "power": Vec::from_iter(ranks().map(|rank| spell.power(rank))),
        "lastsMs": Vec::from_iter(ranks().map(|rank| spell.steps(rank) * STEP_MS)),
    });
    (spell.code(), entry)
}

/// All that a slot may know before the match. It is the same whenever it is sent, and names neither
/// player, so that a bot cannot play to one opponent's known faults.
pub fn hello(game: &Match, slot: Slot) -> Value {
    let (setup, world) = (game.setup(), game.world());
    let trees = setup.map.ground().filter(|&(_, ground)| ground == Ground::Tree);
    let trees = trees.map(
        |(cell, _)| json!({ "id": world.tree_id(cell), "x": cell.x * CELL, "y": cell.y * CELL }),
    );
    json!({
        "t": "hello",
        "protocol": VERSION,
        "game": "skirmish",
        "me": slot.number(),
        "races": setup.slots.map(|slot| slot.race),
        "starts": Slot::BOTH.map(|slot| setup.map.start(slot)),
        "clock": setup.clock,
        "tickMs": setup.tick_ms,
        "limitMs": setup.limit_ms,
        "maxActions": limits::ACTIONS,
        "maxQueue": limits::QUEUE,
        "apm": setup.apm,
        "creeps": setup.creeps,
        "seesAll": setup.slots[slot as usize].sees_all,
        "friendly": setup.friendly,
        "map": { "name": setup.map.name, "cell": CELL, "rows": setup.map.rows },
        "trees": Value::from_iter(trees),
        "types": Value::from_iter(Kind::ALL.iter().copied().map(type_entry)),
        "spells": Value::from_iter(Spell::ALL.map(spell_entry)),
        "revival": { "gold": Job::REVIVAL_PRICE.gold, "lumber": Job::REVIVAL_PRICE.lumber, "timeMs": Job::REVIVAL_STEPS * STEP_MS },
    })
}

/// One line of JSON.
pub fn obs(view: &View<'_>, deadline_ms: u64) -> String {
    #[derive(Serialize)]
    #[serde(tag = "t", rename = "obs", rename_all = "camelCase")]
    struct Obs<'a> {
        #[serde(flatten)]
        view: &'a View<'a>,
        deadline_ms: u64,
    }
    serde_json::to_string(&Obs { view, deadline_ms }).expect("a view serialises")
}

/// `None` until the match is over.
pub fn end(game: &Match, slot: Slot) -> Option<Value> {
    let outcome = game.ending()?;
    let result = match outcome.winner {
        None => "draw",
        Some(seat) if seat == slot as u32 => "win",
        Some(_) => "loss",
    };
    Some(json!({
        "t": "end",
        "tick": outcome.ticks,
        "gameMs": outcome.game_ms,
        "result": result,
        "reason": outcome.ending,
        "scores": outcome.scores,
        "receipts": game.conduct(slot).receipts,
    }))
}
