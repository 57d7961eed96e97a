//! What a game starts from, which its header carries.

use std::collections::BTreeMap;

use gyoji_core::{Message, excerpt, message};
use serde::{Deserialize, Serialize};

use crate::{Data, Script};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub options: BTreeMap<String, Data>,
    pub source: String,
}

impl Setup {
    /// The script's defaults are written out, so that equal conditions are equal set-ups.
    pub fn new(script: &Script, given: BTreeMap<String, Data>) -> Result<Self, Message> {
        let known = script.info.options.as_ref();
        let is_unknown = |name: &&String| known.is_some_and(|known| !known.contains_key(*name));
        let mut options = known.cloned().unwrap_or_default();
        if let Some(name) = given.keys().find(is_unknown).map(|name| excerpt(name)) {
            let names = Vec::from_iter(options.keys().map(|name| Message::verbatim(excerpt(name))));
            return Err(if names.is_empty() {
                message!("script.no_options", "the game has no options, so no \"{name}\"", name)
            } else {
                message!(
                    "script.no_option",
                    "the game has no option \"{name}\": it has {names|, }",
                    name,
                    names
                )
            });
        }
        options.extend(given);
        Ok(Self { options, source: script.source.clone() })
    }
}
