//! A script that has loaded, and what it says of itself.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
};

use gyoji_core::{BRIEFING_BYTES_MAX, Digest, Message, check_name, message};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{Data, Failure, limits, sandbox::Loaded};

const NEEDED: [&str; 5] = ["setup", "waiting", "view", "apply", "result"];
/// How many scripts stay loaded. The logs of a league all have the same one.
const REMEMBERED: usize = 8;

pub struct Script {
    pub source: String,
    /// The SHA-256 of the source.
    pub hash: Digest,
    pub info: Info,
    /// The names of its own bots, in its order.
    pub bots: Vec<String>,
    functions: Vec<String>,
    pub(crate) loaded: Loaded,
}

/// The script's export `info`.
#[derive(Clone, Debug)]
pub struct Info {
    pub name: String,
    pub title: String,
    /// The least and the most.
    pub seats: [usize; 2],
    pub rules: String,
    pub is_public: bool,
    /// Each with its default. `None` if the script takes any.
    pub options: Option<BTreeMap<String, Data>>,
    pub turns: u32,
}

#[derive(Deserialize)]
struct Exports {
    info: Option<Map<String, Value>>,
    functions: Vec<String>,
    bots: Vec<String>,
}

impl Script {
    pub fn load(source: &str) -> Result<Arc<Self>, Failure> {
        static RECENT: Mutex<VecDeque<Arc<Script>>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().expect("no holder panics");
        if let Some(known) = recent().iter().find(|script| script.source == source) {
            return Ok(known.clone());
        }
        let script = Arc::new(Self::new(source)?);
        let mut recent = recent();
        recent.push_front(script.clone());
        recent.truncate(REMEMBERED);
        Ok(script)
    }

    fn new(source: &str) -> Result<Self, Failure> {
        if source.len() > limits::SOURCE_BYTES {
            return Err(Failure::past_limit(message!(
                "script.source_too_large",
                "its source takes more than {most} MiB, the limit",
                most = limits::SOURCE_BYTES >> 20
            )));
        }
        let loaded = Loaded::new(source)?;
        let exports = loaded.call(r#"["exports"]"#, None, limits::CALL_WORK).value?;
        let Ok(Exports { info: Some(info), functions, bots }) = serde_json::from_str(&exports)
        else {
            let form = "{name, title, seats, rules}";
            return Err(Failure::new(message!(
                "script.no_info",
                "it must export info, as {form}",
                form
            )));
        };
        let info = Info::read(&info).map_err(Failure::new)?;
        let hash = Digest::of(source.as_bytes());
        let script = Self { source: source.into(), hash, info, bots, functions, loaded };
        script.check_exports().map_err(Failure::new)?;
        Ok(script)
    }

    /// Whether it has a function of this name, among those that a game may have.
    pub fn exports(&self, function: &str) -> bool {
        self.functions.iter().any(|name| name == function)
    }

    /// As the script spells it. A command line's `bot:NAME` is read in lower case.
    pub(crate) fn own_bot(&self, name: &str) -> Option<&str> {
        let names = || self.bots.iter().map(String::as_str);
        let like = || names().find(|own| own.trim().eq_ignore_ascii_case(name));
        names().find(|&own| own == name).or_else(like)
    }

    fn check_exports(&self) -> Result<(), Message> {
        if let Some(function) = NEEDED.into_iter().find(|function| !self.exports(function)) {
            return Err(message!("script.no_function", "it must export {function}()", function));
        }
        if !(self.exports("moves") || self.exports("schema") && self.exports("fallback")) {
            return Err(message!(
                "script.no_moves",
                "it must export moves(), or else both schema() and fallback()"
            ));
        }
        self.bots.iter().try_for_each(|name| check_name(name))
    }
}

impl Info {
    fn read(info: &Map<String, Value>) -> Result<Self, Message> {
        let is_name = |name: &String| check_name(name).is_ok();
        let line = || message!("script.form_line", "a line of 1 to 64 characters");
        let name = member(info, "name", is_name).ok_or_else(|| wrong("name", line()))?;
        let title = member(info, "title", is_name).ok_or_else(|| wrong("title", line()))?;

        let are_seats =
            |&[least, most]: &[usize; 2]| 0 < least && least <= most && most <= limits::SEATS;
        let seats = member(info, "seats", are_seats).ok_or_else(|| {
            let form = message!(
                "script.form_seats",
                "[least, most], from 1 to {most}",
                most = limits::SEATS
            );
            wrong("seats", form)
        })?;

        let are_rules = |text: &String| !text.trim().is_empty() && text.len() <= BRIEFING_BYTES_MAX;
        let rules = member(info, "rules", are_rules).ok_or_else(|| {
            wrong(
                "rules",
                message!(
                    "script.form_rules",
                    "a text of at most {most} KiB",
                    most = BRIEFING_BYTES_MAX >> 10
                ),
            )
        })?;

        let is_public = member(info, "public", |_: &Option<bool>| true)
            .ok_or_else(|| wrong("public", message!("script.form_flag", "true or false")))?;
        let options = member(info, "options", |_| true).ok_or_else(|| {
            wrong("options", message!("script.form_options", "an object of defaults"))
        })?;
        let are_turns = |turns: &Option<u32>| turns.is_none_or(|turns| turns > 0);
        let turns = member(info, "turns", are_turns).ok_or_else(|| {
            wrong("turns", message!("script.form_turns", "a whole number above 0"))
        })?;
        Ok(Self {
            name,
            title,
            seats,
            rules,
            is_public: is_public.unwrap_or(false),
            options,
            turns: turns.unwrap_or(limits::TURNS).min(limits::TURNS),
        })
    }
}

/// One that is left out is read as null.
fn member<T: DeserializeOwned>(
    info: &Map<String, Value>,
    name: &str,
    is_sound: impl Fn(&T) -> bool,
) -> Option<T> {
    T::deserialize(info.get(name).unwrap_or(&Value::Null)).ok().filter(is_sound)
}

fn wrong(member: &str, form: Message) -> Message {
    message!("script.wrong_info", "info.{member} must be {form}", member, form)
}
