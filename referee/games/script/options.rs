//! The options that set a script's game up.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji_script::{Data, Script, Setup};
use serde_json::Value;

use super::variant::ScriptVariant;
use crate::games::game_commands::Verb;

#[derive(Args)]
#[group(id = "script")]
pub struct Conditions {
    /// Give the script's `setup` an option. The value is JSON, such as 5 or true, or else text
    #[arg(long = "option", value_name = "KEY=VALUE")]
    options: Vec<String>,
    /// How many sit at the game [default: as many as are named, within the script's least and most]
    #[arg(long, value_name = "N")]
    seat_count: Option<usize>,
}

impl Conditions {
    pub fn variant(&self, verb: Verb, script: Arc<Script>) -> Result<ScriptVariant> {
        let mut options = BTreeMap::new();
        for option in &self.options {
            let (name, value) =
                read(option, &script).with_context(|| format!("--option {option}"))?;
            ensure!(options.insert(name.into(), value).is_none(), "--option {name} is given twice");
        }
        ScriptVariant::new(verb, Setup::new(&script, options)?, self.seat_count)
    }
}

/// If the script gives the option a default, the value must be of the same kind.
fn read<'a>(option: &'a str, script: &Script) -> Result<(&'a str, Data)> {
    let (name, text) = option.split_once('=').context("an option is KEY=VALUE")?;
    let (name, text) = (name.trim(), text.trim());
    let default = script.info.options.as_ref().and_then(|options| options.get(name));
    let json = text.parse::<Value>().ok();
    let value = match default.map_or(Value::Null, Data::to_value) {
        Value::String(_) => json.filter(Value::is_string).unwrap_or(text.into()),
        Value::Bool(_) => {
            text.to_lowercase().parse::<bool>().ok().context("it must be true or false")?.into()
        }
        Value::Number(_) => json.filter(Value::is_number).context("it must be a whole number")?,
        _ => json.unwrap_or(text.into()),
    };
    Ok((
        name,
        Data::of(&value).context("its numbers must be whole, and it cannot be deeply nested")?,
    ))
}
