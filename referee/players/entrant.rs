//! A player with a name and options.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, bail};
use gyoji_core::{Instructions, Kind, Meta, Signer};
use gyoji_research::Identity;
use serde::{Deserialize, Serialize};

use super::{
    Fingerprint, Spec, VariableName,
    model::{self, Options},
};
use crate::money::Money;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub kind: Kind,
    pub player: Spec,
    pub options: Options,
    /// If the game has races, and it has chosen one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<String>,
    /// The variables that a program is given, beside the harmless ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub env: Vec<VariableName>,
    /// The roster's own word for what plays. It takes the place of a fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Of a program with no `version`. The first release's journals and leagues have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<Fingerprint>,
    /// The public key with which a remote player signs its inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Signer>,
    /// What it is told after the briefing. A journal keeps the text, whatever becomes of its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions: Option<String>,
    /// The arm of an experiment that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// Which of its player's seats it is, from 1, if that has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy: Option<u32>,
}

/// Refuses a spending cap that could not be kept.
pub fn check_prices<'a>(
    cap: Option<Money>,
    entrants: impl IntoIterator<Item = &'a Entrant>,
) -> Result<()> {
    for Entrant { name, player, options, .. } in entrants.into_iter().filter(|_| cap.is_some()) {
        if let Spec::Model { provider, .. } = player
            && options.price.is_none()
            && !model::reports_cost(provider)
        {
            bail!("there is a spending cap, but {name} has no `price` to count against it");
        }
    }
    Ok(())
}

impl Entrant {
    pub fn is_model(&self) -> bool {
        matches!(self.player, Spec::Model { .. })
    }

    pub fn in_header(&self) -> gyoji_core::Player {
        let meta = Some(Meta::new(&self.public_notes()));
        gyoji_core::Player { name: self.name.clone(), kind: self.kind, key: self.key, meta }
    }

    /// The fingerprint of its program as that is now, if it is known by one.
    pub fn take_fingerprint(&self, folder: &Path) -> Result<Option<Fingerprint>> {
        match (&self.player, &self.version) {
            (Spec::Exec(words), None) => Fingerprint::take(words, folder).map(Some),
            _ => Ok(None),
        }
    }

    /// What has changed, in words, since `earlier` took its seat. Programs run in `folder`.
    pub fn change_since(&self, earlier: &Self, folder: &Path) -> Result<Option<String>> {
        if self.version != earlier.version {
            return Ok(Some("its version has changed".into()));
        }
        if self.description() != earlier.description() {
            return Ok(Some(format!("it is now {}", self.description())));
        }
        let Some(before) = &earlier.fingerprint else { return Ok(None) };
        Ok(self.take_fingerprint(folder)?.and_then(|now| now.change_since(before)))
    }

    /// What a header says of it. That is public, so it has no address, variable or command line.
    pub fn public_notes(&self) -> BTreeMap<String, String> {
        let mut notes = self.roster_notes();
        notes.extend(self.fingerprint.as_ref().map(|it| ("program".into(), it.short())));
        if let Spec::Model { provider, model } = &self.player {
            let budget = self.options.substituted_budget(provider, model);
            notes.extend(budget.map(|tokens| ("thinking_budget".into(), tokens.to_string())));
        }
        notes
    }

    /// The notes that follow from the roster alone, whatever is in a program's files.
    pub fn roster_notes(&self) -> BTreeMap<String, String> {
        let notes = [
            ("player", Some(self.description())),
            ("version", self.version.clone()),
            (Instructions::MEMBER, self.instructions.as_deref().map(Instructions::note)),
            (Identity::CONDITION, self.condition.clone()),
            (Identity::COPY, self.copy.map(|copy| copy.to_string())),
        ];
        notes.into_iter().filter_map(|(name, note)| Some((name.into(), note?))).collect()
    }

    /// "model:openai/NAME, temperature 0.2"
    pub fn description(&self) -> String {
        let player = if matches!(self.player, Spec::Exec(_)) {
            "exec".into()
        } else {
            self.player.to_string()
        };
        Vec::from_iter([player].into_iter().chain(self.options.settings()).chain(self.race.clone()))
            .join(", ")
    }
}
