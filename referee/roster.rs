//! Who plays, and on what terms: a roster or season file, or seats named on the command line.

use std::{
    collections::BTreeSet,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{BRIEFING_BYTES_MAX, Kind, Signer, check_name, count};
use serde::Deserialize;
use toml::Value;

use crate::{
    files::{parse_toml, read_text},
    money::Money,
    places::Places,
    players::{Entrant, PassEnv, Spec, VariableName, Venue, model::Options, read_key},
    seal,
    site_settings::SiteTable,
    terms::{Pace, TurnTime},
    timetable::TimeOfDay,
};

/// In place of the parser's message, which would quote a key that was written there by mistake.
const ENV_FORM: &str = "`env` is a list of variables' names, such as [\"OPENAI_API_KEY\"]";

pub struct Roster {
    /// One for each seat. A narrator's is the last.
    pub seats: Vec<Entrant>,
    pub candidates: Vec<Entrant>,
    pub briefing: String,
    /// `None` for the game's usual view.
    pub view: Option<&'static str>,
    /// Set by a league that began with an earlier edition of the game's prompts, and keeps to it.
    pub earlier_edition: Option<usize>,
    /// Paths in the file are relative to this.
    pub folder: PathBuf,
    pub settings: Settings,
    /// From the command line.
    pass_env: Vec<VariableName>,
}

/// The file, as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    seats: Vec<SeatEntry>,
    narrator: Option<SeatEntry>,
    candidates: Vec<SeatEntry>,
    /// Takes the place of the file's own folder.
    folder: Option<PathBuf>,
    briefing: Option<PathBuf>,
    view: Option<String>,
    pub listen: Option<SocketAddr>,
    pub turn_time: Option<TurnTime>,
    pub spending_cap: Option<Money>,
    pub pace: Pace,
    pub start: Option<TimeOfDay>,
    pub games: Option<u32>,
    pub logs: Option<PathBuf>,
    pub seal: Option<seal::Settings>,
    pub site: Option<SiteTable>,
}

/// A player's spec alone, or a table with its name and options.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct SeatEntry {
    player: Spec,
    name: Option<String>,
    kind: Option<Kind>,
    race: Option<String>,
    env: Vec<VariableName>,
    version: Option<String>,
    key: Option<Signer>,
    options: Options,
}

impl From<Spec> for SeatEntry {
    fn from(player: Spec) -> Self {
        let (player, key) = match player {
            Spec::RemoteWithKey(key) => (Spec::Remote, Some(key)),
            player => (player, None),
        };
        Self {
            player,
            key,
            name: None,
            kind: None,
            race: None,
            env: Vec::new(),
            version: None,
            options: Options::default(),
        }
    }
}

impl TryFrom<Value> for SeatEntry {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        fn typed<T: for<'de> Deserialize<'de>>(value: Value) -> Result<T, String> {
            value.try_into().map_err(|error| error.to_string().trim_end().replace('\n', " "))
        }
        let Value::Table(mut table) = value else { return typed::<Spec>(value).map(Self::from) };
        let player: Spec = typed(
            table
                .remove("player")
                .ok_or("a seat needs a `player`, such as \"model:openai/NAME\"")?,
        )?;
        let Self { player, mut key, .. } = player.into();
        if let Some(given) = (player == Spec::Remote).then(|| table.remove("key")).flatten() {
            let given = read_key(given.as_str().unwrap_or_default())?;
            if key.replace(given).is_some_and(|other| other != given) {
                return Err("the seat is given two keys".into());
            }
        }
        let name = table
            .remove("name")
            .map(typed::<String>)
            .transpose()?
            .map(|name| name.trim().to_owned());
        let mut lower = |key| {
            table
                .remove(key)
                .map(|word| typed::<String>(word).map(|word| word.to_lowercase()))
                .transpose()
        };
        let kind = lower("kind")?.map(Value::from).map(typed).transpose()?;
        let race = lower("race")?;
        let env = matches!(player, Spec::Exec(_)).then(|| table.remove("env")).flatten();
        let env = env.map(typed).transpose().map_err(|_| ENV_FORM)?.unwrap_or_default();
        let can_change = matches!(player, Spec::Exec(_) | Spec::Remote | Spec::Model { .. });
        let version = can_change.then(|| table.remove("version")).flatten();
        let version = version.map(read_version).transpose()?;
        let is_outside = matches!(player, Spec::Exec(_) | Spec::Remote);
        if !is_outside && kind.is_some_and(|kind| kind != player.usual_kind()) {
            return Err(format!("the kind of {player} is {}", player.usual_kind().name()));
        }
        if let Some(option) = table.keys().next().filter(|_| player.usual_kind() != Kind::Model) {
            return Err(format!("`{option}` is not an option of {player}"));
        }
        Ok(Self { player, name, kind, race, env, version, key, options: typed(table.into())? })
    }
}

fn read_version(value: Value) -> Result<String, String> {
    let version = match value {
        Value::String(text) => text.trim().into(),
        Value::Integer(number) => number.to_string(),
        _ => String::new(),
    };
    let form = "`version` is a whole number, or a line of 1 to 64 characters in quotes";
    check_name(&version).map(|()| version).map_err(|_| form.into())
}

impl Roster {
    pub fn load(path: &Path, places: &Places) -> Result<Self> {
        let text = read_text(path)?;
        let load = || {
            let settings: Settings = parse_toml(&text)?;
            ensure!(!settings.seats.is_empty() || settings.narrator.is_some(), "it has no `seats`");
            let mut folder = std::path::absolute(path)?.with_file_name("");
            folder.extend(&settings.folder);
            Self::new(settings, folder, places)
        };
        load().with_context(|| path.display().to_string())
    }

    /// From a file if there is one.
    pub fn at(
        file: Option<&Path>,
        seats: &[Spec],
        narrator: Option<Spec>,
        places: &Places,
    ) -> Result<Self> {
        if let Some(file) = file {
            return Self::load(file, places);
        }
        let (seats, narrator) =
            (seats.iter().cloned().map(SeatEntry::from).collect(), narrator.map(SeatEntry::from));
        Self::new(
            Settings { seats, narrator, ..Settings::default() },
            std::env::current_dir()?,
            places,
        )
    }

    /// From what a file would have as its `seats`.
    pub fn of_json(seats: serde_json::Value, places: &Places) -> Result<Self> {
        let settings = Settings { seats: serde_json::from_value(seats)?, ..Settings::default() };
        Self::new(settings, std::env::current_dir()?, places)
    }

    fn new(mut settings: Settings, folder: PathBuf, places: &Places) -> Result<Self> {
        let mut entries = std::mem::take(&mut settings.seats);
        let unnamed = places
            .stand_ins
            .get(entries.len()..)
            .or(places.is_open_ended.then_some(&[]))
            .with_context(|| {
                let seats = count(places.stand_ins.len() as u64, "seat");
                format!("{} has {seats}, but {} are named", places.game, entries.len())
            })?;
        entries.extend(unnamed.iter().cloned().map(SeatEntry::from));
        entries
            .iter()
            .chain(&settings.candidates)
            .try_for_each(|entry| places.check_player(&entry.player, entry.race.as_deref()))?;
        let built_in = places.narrator.map(|bot| Spec::Bot(bot.into()).into());
        if let Some(narrator) = settings.narrator.take().or(built_in) {
            places.check_narrator(&narrator.player)?;
            entries.push(narrator);
        }
        let seated = entries.len();
        entries.append(&mut settings.candidates);
        let mut seats = name_all(entries, seated)?;
        let candidates = seats.split_off(seated);
        let briefing = settings
            .briefing
            .as_ref()
            .map_or(Ok(places.briefing.clone()), |path| read_text(&folder.join(path)))?;
        let briefing = briefing.trim_end().to_owned();
        ensure!(
            (1..=BRIEFING_BYTES_MAX).contains(&briefing.len()),
            "the briefing is empty, or holds more than 64 KiB"
        );
        let view = settings.view.as_deref().map_or(Ok(None), |name| places.view_named(name))?;
        let mut roster = Self {
            seats,
            candidates,
            briefing,
            view,
            earlier_edition: None,
            folder,
            settings,
            pass_env: Vec::new(),
        };
        roster.take_fingerprints()?;
        Ok(roster)
    }

    /// Looks at the programs' files again.
    pub fn take_fingerprints(&mut self) -> Result<()> {
        for entrant in self.seats.iter_mut().chain(&mut self.candidates) {
            entrant.fingerprint = entrant.take_fingerprint(&self.folder)?;
        }
        Ok(())
    }

    /// `briefing` is that edition's built-in one. The roster's own, if it names one, stays.
    pub fn keep_to_edition(&mut self, edition: usize, briefing: &str) {
        self.earlier_edition = Some(edition);
        if self.settings.briefing.is_none() {
            self.briefing = briefing.trim_end().into();
        }
    }

    pub fn passing(self, pass_env: &PassEnv) -> Self {
        Self { pass_env: pass_env.names.clone(), ..self }
    }

    pub fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.seats.iter().chain(&self.candidates)
    }

    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Entrant> {
        self.seats.iter_mut().chain(&mut self.candidates)
    }

    pub fn venue(&self, realm: String) -> Venue {
        Venue {
            folder: self.folder.clone(),
            listen: self.settings.listen,
            realm,
            pass_env: self.pass_env.clone(),
        }
    }

    pub fn turn_time_or(&self, usual: Duration) -> Duration {
        self.settings.turn_time.map_or(usual, |time| time.0)
    }
}

/// Players with the same usual name are numbered by their place in the file. Adding a candidate
/// renames nobody, since a season knows its players by name.
fn name_all(entries: Vec<SeatEntry>, seats: usize) -> Result<Vec<Entrant>> {
    let wanted: Vec<_> = entries
        .iter()
        .map(|entry| entry.name.clone().unwrap_or_else(|| entry.player.usual_name()))
        .collect();
    let mut taken = BTreeSet::new();
    let name = |(place, SeatEntry { player, name, kind, race, env, version, key, options }): (
        usize,
        SeatEntry,
    )| {
        let is_shared = || {
            wanted[..seats.max(place + 1)].iter().filter(|&other| *other == wanted[place]).count()
                > 1
        };
        let name = if name.is_none() && is_shared() {
            format!("{} {place}", wanted[place])
        } else {
            wanted[place].clone()
        };
        check_name(&name).map_err(|fault| anyhow!(fault))?;
        ensure!(taken.insert(name.clone()), "two players are named \"{name}\"");
        Ok(Entrant {
            name,
            kind: kind.unwrap_or(player.usual_kind()),
            player,
            options,
            race,
            env,
            version,
            fingerprint: None,
            key,
        })
    };
    entries.into_iter().enumerate().map(name).collect()
}
