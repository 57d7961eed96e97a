//! Reads a scenario from YAML: a file, or a package with its cast. `docs/authoring.md` has the format.

mod draft;
mod finding;
mod fold;
mod folder;
mod format;
mod known;
mod language;
mod reader;
mod schema;
mod shape;
mod shipped;
mod yaml;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use gyoji_core::count;
use gyoji_scenario::{PLAYER, Scenario, limits, model::Character};
use serde::de::DeserializeOwned;

pub use self::{
    draft::Draft,
    finding::{Finding, Place, quote},
    reader::FINDINGS_MAX,
    schema::schema,
    shipped::SHIPPED,
};
use self::{
    folder::{Folder, Named},
    reader::{Reader, refusal},
    shipped::shipped,
    yaml::Node,
};
use crate::say::say;

/// A scenario's files, as far as they could be read.
pub struct Loaded {
    /// It may yet have flaws, which are then among the findings.
    pub draft: Option<Draft>,
    pub findings: Vec<Finding>,
}

/// A shipped scenario, or the one in a YAML file, or in a package that is named by its folder or its manifest.
/// Warnings and errors go to standard error.
pub fn load(path: &Path) -> Result<Scenario> {
    let Loaded { draft, findings } = read(path)?;
    findings.iter().for_each(|finding| say(finding.to_string()));
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    match draft {
        Some(draft) if errors == 0 => {
            for doubt in draft.unknown_names().filter(Finding::is_error) {
                say(doubt.place.warning(doubt.message, doubt.mend).to_string());
            }
            Ok(draft.scenario)
        }
        _ => bail!("{} cannot be played: it has {}", path.display(), count(errors as u64, "error")),
    }
}

/// Fails only if there is nothing at `path` to read.
pub fn read(path: &Path) -> Result<Loaded> {
    let (folder, named) = match shipped(path) {
        Some(yaml) => (Folder::at(PathBuf::new()), Named::Shipped(yaml)),
        None => Folder::of(path)?,
    };
    let mut loader = Loader { folder, reader: Reader::default(), stats: BTreeMap::new() };
    let parts = loader.scenario(path, &named);
    let Reader { errors: mut findings, warnings, mentions, .. } = loader.reader;
    let draft =
        parts.map(|(scenario, source)| Draft::new(scenario, source, loader.stats, mentions));
    findings.extend(draft.iter().flat_map(Draft::errors));
    findings.extend(warnings);
    findings.sort();
    findings.dedup();
    Ok(Loaded { draft, findings })
}

struct Loader {
    folder: Folder,
    reader: Reader,
    /// By character, the maps of stats that are not in the scenario's own file.
    stats: BTreeMap<String, Node>,
}

impl Loader {
    fn keep<T>(&mut self, result: Result<T, Finding>) -> Option<T> {
        result.map_or_else(|finding| self.reader.fail(finding), Some)
    }

    fn typed<T: DeserializeOwned>(&mut self, root: &Node, kind: &'static str) -> Option<T> {
        let typed = serde_json::from_value(self.reader.file(root, kind)?);
        self.keep(typed.map_err(|error| root.place.error(error.to_string(), "check the format")))
    }

    fn scenario(&mut self, path: &Path, named: &Named) -> Option<(Scenario, Node)> {
        let (package, source) = if let Named::Shipped(text) = named {
            (Some(fold::Package::default()), yaml::parse(text, &path.into()))
        } else if let Named::Scenario = named {
            (Some(fold::Package::default()), self.folder.read(path))
        } else {
            let manifest = self.folder.manifest();
            let manifest = self.keep(manifest)?;
            let package = self.typed(&manifest, "package");
            let stats = manifest.get("player").and_then(|player| player.get("stats"));
            self.stats.extend(stats.map(|stats| (PLAYER.into(), stats.clone())));
            let entry = manifest.get("entry")?;
            let name = entry.text().filter(|name| !name.is_empty())?;
            let source = match named {
                // It is played alone, so it does not matter what kind of file the entry is.
                Named::Member => self.folder.read(path),
                _ => match self.folder.open(name, &entry.place) {
                    Ok(source) if source.get("modules").is_some() && !is_scenario(&source) => {
                        Err(campaign_as_entry(name, &entry.place))
                    }
                    opened => opened,
                },
            };
            (package, source)
        };
        let source = self.keep(source.and_then(check_kind))?;
        let board = self.typed(&source, "scenario");
        let cast = self.cast(&source);
        Some((fold::fold(board?, package?, cast?), source))
    }

    /// Those of the cast whom the scenario does not define itself.
    fn cast(&mut self, source: &Node) -> Option<BTreeMap<String, Character>> {
        let listed = source.get("cast").map_or(&[][..], Node::items);
        if listed.len() > limits::CHARACTERS {
            let message = format!("the cast has over {} characters", limits::CHARACTERS);
            return self.reader.fail(source.locate(&["cast"]).error(message, "make it smaller"));
        }
        let mut cast = BTreeMap::new();
        for item in listed {
            let Some(id) = item.text().filter(|id| !id.is_empty()) else { continue };
            let is_inline = source.get("characters").is_some_and(|inline| inline.get(id).is_some());
            if is_inline || cast.contains_key(id) {
                continue;
            }
            let file = if id.contains(['/', '\\']) {
                let message = format!("the cast's id {} is a path", quote(id));
                Err(item
                    .place
                    .error(message, "give the name of a file in `characters`, less `.yaml`"))
            } else {
                self.folder.open(&format!("characters/{id}.yaml"), &item.place)
            };
            let character = self.keep(file).and_then(|file| {
                self.stats.extend(file.get("stats").map(|stats| (id.into(), stats.clone())));
                self.typed(&file, "character")
            });
            cast.insert(id, character);
        }
        cast.into_iter().map(|(id, character)| Some((id.into(), character?))).collect()
    }
}

fn is_scenario(source: &Node) -> bool {
    source.get("locations").is_some()
}

fn campaign_as_entry(name: &str, place: &Place) -> Finding {
    let mend = "name one of the package's scenarios, to play it alone".into();
    Finding { mend, ..refusal(place, name, format::CAMPAIGNS) }
}

/// Tells the format's other files from a scenario, which would else have an error on every line.
fn check_kind(source: Node) -> Result<Node, Finding> {
    let has = |key| source.get(key).is_some();
    let not_one = |kind, mend| source.place.error(format!("this is {kind}, not a scenario"), mend);
    match () {
        () if is_scenario(&source) => Ok(source),
        () if has("modules") => {
            Err(refusal(source.locate(&["modules"]), "modules", format::CAMPAIGNS))
        }
        () if has("entry") => Err(not_one("a package's manifest", "name it package.yaml")),
        () if has("profile") => {
            Err(not_one("a character", "name a scenario that has it in its `cast`"))
        }
        () => Ok(source),
    }
}
