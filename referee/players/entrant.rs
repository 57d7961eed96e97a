//! A player with a name and options.

use std::collections::BTreeMap;

use gyoji_core::{Kind, Meta};
use gyoji_skirmish::Race;
use serde::{Deserialize, Serialize};

use super::{Spec, VariableName, model::Options};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub kind: Kind,
    pub player: Spec,
    pub options: Options,
    /// In Skirmish, if it has chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// The variables that a program is given, beside the harmless ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub env: Vec<VariableName>,
}

impl Entrant {
    pub fn is_model(&self) -> bool {
        matches!(self.player, Spec::Model { .. })
    }

    pub fn in_header(&self) -> gyoji_core::Player {
        let meta = Some(Meta::new(&self.public_notes()));
        gyoji_core::Player { name: self.name.clone(), kind: self.kind, meta }
    }

    /// What a header says of it. That is public, so it has no address, variable or command line.
    pub fn public_notes(&self) -> BTreeMap<String, String> {
        let Options { temperature, max_tokens, reasoning_effort, plain, .. } = &self.options;
        let player = if matches!(self.player, Spec::Exec(_)) {
            "exec".into()
        } else {
            self.player.to_string()
        };
        let settings = [
            temperature.map(|value| format!("temperature {value}")),
            max_tokens.map(|value| format!("at most {value} tokens")),
            reasoning_effort.as_ref().map(|value| format!("reasoning effort {value}")),
            plain.then(|| "no schema".into()),
            self.race.map(|race| race.name().into()),
        ];
        let about = [player]
            .into_iter()
            .chain(settings.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(", ");
        BTreeMap::from([("player".into(), about)])
    }
}
