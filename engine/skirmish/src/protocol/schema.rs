//! `docs/arena.schema.json`: every message, in either direction.

use serde_json::{Value, json};

use super::commands::{COMMANDS, Sort};
use crate::{Kind, Reason, Spell};

pub(crate) fn argument(sort: Sort) -> Value {
    match sort {
        Sort::Id => json!({ "type": "integer" }),
        Sort::Number => json!({ "type": "number" }),
        Sort::Code => json!({ "type": "string", "enum": Kind::ALL }),
        Sort::Spell => {
            json!({ "type": "string", "enum": Spell::ALL.map(|spell| [spell.name(), spell.code()]).concat() })
        }
        Sort::Queue => json!({ "enum": ["after", null] }),
        Sort::Truth => json!({ "type": "boolean" }),
    }
}

/// The members are written as `name:type`. A name that ends in `?` may be absent, `[type]` is a list,
/// `{type}` a map, `type?` may be null, and a type in capitals is defined in the schema.
fn object(about: &str, members: &str) -> Value {
    fn typed(text: &str) -> Value {
        match (text.strip_suffix('?'), &text[..1]) {
            (Some(inner), _) => json!({ "anyOf": [typed(inner), { "type": "null" }] }),
            (_, "[") => json!({ "type": "array", "items": typed(&text[1..text.len() - 1]) }),
            (_, "{") => {
                json!({ "type": "object", "additionalProperties": typed(&text[1..text.len() - 1]) })
            }
            (_, "=") => json!({ "enum": Vec::from_iter(text[1..].split('|')) }),
            _ if text.starts_with(char::is_uppercase) => {
                json!({ "$ref": format!("#/$defs/{text}") })
            }
            _ => json!({ "type": text.replace("int", "integer").replace("bool", "boolean") }),
        }
    }
    let members =
        Vec::from_iter(members.split_whitespace().filter_map(|member| member.split_once(':')));
    json!({
        "description": about,
        "type": "object",
        "properties": Value::from_iter(members.iter().map(|(name, sort)| (name.trim_end_matches('?'), typed(sort)))),
        "required": Vec::from_iter(members.iter().map(|(name, _)| name).filter(|name| !name.ends_with('?'))),
    })
}

fn action() -> Value {
    let commands = COMMANDS.iter().map(|command| {
        let arguments = || [("unit", Sort::Id, true)].iter().chain(command.arguments);
        let properties = arguments().map(|&(name, sort, _)| (name, argument(sort)));
        let required = arguments().filter(|(.., is_required)| *is_required).map(|&(name, ..)| name);
        json!({
            "description": command.about,
            "type": "object",
            "properties": Value::from_iter([("do", json!({ "const": command.name }))].into_iter().chain(properties)),
            "required": Vec::from_iter(["do"].into_iter().chain(required)),
        })
    });
    json!({ "oneOf": Value::from_iter(commands) })
}

pub fn schema() -> Value {
    let figure = "id:int type:Code owner:int x:int y:int hp:int hpMax:int unfinished?:bool stunned?:bool level?:int";
    let own = "order:=idle|hold|move|attack_move|attack|gather|build|repair|cast to?:Point target?:int code?:Code
        spell?:string foe?:int carrying?:=gold|lumber queue?:[Code] leftMs?:int xp?:int mana?:int manaMax?:int
        skillPoints?:int skills?:{Skill}";
    let objects = [
        ("Hello", "The greeting, sent first on every connection.", "t:=hello protocol:int game:=skirmish me:int races:[=human|orc]
            starts:[Point] clock:=realtime|lockstep tickMs:int limitMs:int maxActions:int maxQueue:int apm:int? creeps:=sight|always
            seesAll:bool friendly:bool map:Map trees:[Tree] types:{Type} spells:{Spell} revival:Revival"),
        ("Obs", "What the slot knows at the start of a tick.", "t:=obs tick:int gameMs:int me:int res:Resources units:[Own]
            visibleEnemies:[Figure] creeps:[Figure] knownBuildings:[Landmark] mines:[Mine] trees:[Tree] felled:[int] fallenHero:int?
            receipts:[Receipt] setbacks:[Setback] passed:=late|garbled|missing? deadlineMs:int"),
        ("Act", "A bot's answer to one obs.", "t:=act tick:int actions:[Action]"),
        ("End", "The last message.", "t:=end tick:int gameMs:int result:=win|loss|draw reason:=destruction|time scores:[int] receipts:[Receipt]"),
        ("Point", "East and north of the map's centre.", "x:int y:int"),
        ("Map", "Rows from north to south: . open, # rock, ~ water, T tree, G mine, 1 and 2 starts.", "name:string cell:int rows:[string]"),
        ("Resources", "Food is used, then available.", "gold:int lumber:int food:[int] goldGathered:int lumberGathered:int"),
        ("Figure", "A unit or a building that is in sight.", figure),
        ("Own", "One of the slot's own, with its order.", &format!("{figure} {own}")),
        ("Skill", "A hero's spell.", "rank:int cooldownMs:int"),
        ("Landmark", "An enemy building, as last seen.", "id:int type:Code x:int y:int"),
        ("Mine", "Its gold is as last seen.", "id:int x:int y:int gold:int"),
        ("Tree", "A target for gather.", "id:int x:int y:int"),
        ("Receipt", "One for each action of the tick before, in their order.", "do:string unit?:int ok:bool reason?:Reason detail?:string"),
        ("Setback", "A building that could not be founded after all, and was paid back.", "unit:int code:Code reason:Reason"),
        ("Type", "Speed is for a second, and size the side of a footprint.", "name:string race:=human|orc? class:string gold:int lumber:int
            food:int feeds:int timeMs:int hp:int armour:int damage:[int] cooldownMs:int range:int speed:int sight:int size:int
            madeBy:Code? requires:Code? spells:[string]"),
        ("Spell", "The lists are by rank.", "name:string mana:int range:int cooldownMs:int power:[int] lastsMs:[int]"),
        ("Revival", "What it takes to revive a hero.", "gold:int lumber:int timeMs:int"),
    ];
    let others = [
        ("Action", action()),
        ("Code", argument(Sort::Code)),
        ("Reason", json!({ "enum": Reason::ALL })),
    ];
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A message of Gyoji's arena",
        "oneOf": (["Hello", "Obs", "Act", "End"].map(|name| json!({ "$ref": format!("#/$defs/{name}") }))),
        "$defs": Value::from_iter(objects.into_iter().map(|(name, about, members)| (name, object(about, members))).chain(others)),
    })
}
