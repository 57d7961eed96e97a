//! Reading what a bot sends. One bad action costs only itself.

use gyoji_core::start_within;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use super::commands::{COMMANDS, Sort};
use crate::{Action, Kind, Spell, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// With no tick, it is for the one that is open.
    Act {
        tick: Option<u32>,
        actions: Vec<Action>,
    },
    /// A blank line, or a message of some other type.
    Aside,
    Garbled(&'static str),
}

pub fn hear(message: &[u8]) -> Heard {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        t: String,
        tick: Option<f64>,
        #[serde(borrow)]
        actions: Option<Vec<&'a RawValue>>,
    }
    if message.len() > limits::MESSAGE_BYTES {
        return Heard::Garbled("it is longer than 256 KiB");
    }
    let message = message.strip_prefix("\u{feff}".as_bytes()).unwrap_or(message).trim_ascii();
    match serde_json::from_slice(message) {
        _ if message.is_empty() => Heard::Aside,
        Ok(Envelope { t, tick, actions }) if message.starts_with(b"{") => {
            if !t.eq_ignore_ascii_case("act") {
                return Heard::Aside;
            }
            let actions = actions.unwrap_or_default();
            let values =
                actions.iter().map(|raw| serde_json::from_str(raw.get()).unwrap_or_default());
            Heard::Act { tick: tick.map(|tick| tick as u32), actions: read_actions(values) }
        }
        _ => Heard::Garbled(
            "it is not a JSON object with \"t\", a number \"tick\" and a list \"actions\"",
        ),
    }
}

pub fn read_actions(values: impl ExactSizeIterator<Item = Value>) -> Vec<Action> {
    let count = values.len().saturating_sub(limits::ACTIONS_READ) as u32;
    // Measured in bytes as a log writes them, or control characters could fill one.
    let malformed =
        |why: String| Action::Malformed { why: start_within(&why, limits::EXCUSE).into() };
    let actions =
        values.take(limits::ACTIONS_READ).map(|value| action(&value).unwrap_or_else(malformed));
    actions.chain((count > 0).then_some(Action::Unread { count })).collect()
}

fn action(given: &Value) -> Result<Action, String> {
    let name = given["do"].as_str().ok_or("an action is an object with \"do\"")?;
    let command = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name));
    let command = command.ok_or_else(|| format!("there is no command {name}"))?;
    let mut clean = Map::from_iter([("do".into(), command.name.into())]);
    for &(name, sort, is_required) in [("unit", Sort::Id, true)].iter().chain(command.arguments) {
        let value = if name == "unit" && given[name].is_null() {
            &given[command.actor]
        } else {
            &given[name]
        };
        if is_required || !value.is_null() {
            let value = coerced(value, sort)
                .ok_or_else(|| format!("{} needs {name}, {}", command.name, sort.noun()))?;
            clean.insert(name.into(), value);
        }
    }
    // The words of serde's errors may change with its version, and a log holds these.
    serde_json::from_value(clean.into()).map_err(|_| format!("{} is malformed", command.name))
}

fn coerced(given: &Value, sort: Sort) -> Option<Value> {
    match sort {
        Sort::Id => {
            given.as_f64().filter(|&id| f64::from(id as u32) == id).map(|id| (id as u32).into())
        }
        Sort::Number => given
            .as_f64()
            .filter(|number| number.abs() <= limits::COORDINATE.into())
            .map(|number| (number.round() as i32).into()),
        Sort::Code => Kind::of_code(given.as_str()?).map(|kind| kind.stats().code.into()),
        Sort::Spell => Spell::named(given.as_str()?).map(|spell| spell.code().into()),
        Sort::Queue => given.as_str()?.eq_ignore_ascii_case("after").then(|| "after".into()),
        Sort::Truth => given.as_bool().map(Value::from),
    }
}
