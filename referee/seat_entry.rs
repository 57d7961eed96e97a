//! One player as a roster lists it, and the seats and names that such entries come to.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{BRIEFING_BYTES_MAX, Kind, Signer, check_name};
use gyoji_research::Identity;
use serde::Deserialize;
use toml::Value;

use crate::{
    files::read_text,
    players::{Entrant, Spec, VariableName, model::Options, read_key},
};

const SEATS_MAX: u32 = 64;
/// With room for a number, should two players have one name, and for that of a seat.
const USUAL_NAME_CHARACTERS_MAX: usize = 56;
/// In place of the parser's message, which would quote a key that was written there by mistake.
const ENV_FORM: &str = "`env` is a list of variables' names, such as [\"OPENAI_API_KEY\"]";

/// A player's spec alone, or a table with its name and options.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct SeatEntry {
    pub player: Spec,
    name: Option<String>,
    kind: Option<Kind>,
    pub race: Option<String>,
    env: Vec<VariableName>,
    version: Option<String>,
    key: Option<Signer>,
    options: Options,
    pub instructions: Option<PathBuf>,
    condition: Option<String>,
    /// How many it takes.
    pub seats: u32,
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
            instructions: None,
            condition: None,
            seats: 1,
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
        let version = version.map(|it| read_word("version", it)).transpose()?;
        let condition =
            table.remove("condition").map(|it| read_word("condition", it)).transpose()?;
        let instructions = table.remove("instructions").map(read_path).transpose()?;
        let seats = table.remove("seats").map_or(Ok(1), read_seats)?;
        if seats > 1 && player == Spec::Human {
            return Err("a person takes one seat".into());
        }
        let is_outside = matches!(player, Spec::Exec(_) | Spec::Remote);
        if !is_outside && kind.is_some_and(|kind| kind != player.usual_kind()) {
            return Err(format!("the kind of {player} is {}", player.usual_kind().name()));
        }
        if let Some(option) = table.keys().next().filter(|_| player.usual_kind() != Kind::Model) {
            return Err(format!("`{option}` is not an option of {player}"));
        }
        let options = typed(table.into())?;
        Ok(Self {
            player,
            name,
            kind,
            race,
            env,
            version,
            key,
            options,
            instructions,
            condition,
            seats,
        })
    }
}

fn read_word(key: &str, value: Value) -> Result<String, String> {
    let word = match value {
        Value::String(text) => text.trim().into(),
        Value::Integer(number) => number.to_string(),
        _ => String::new(),
    };
    let form = format!("`{key}` is a whole number, or a line of 1 to 64 characters in quotes");
    check_name(&word).map(|()| word).map_err(|_| form)
}

fn read_path(value: Value) -> Result<PathBuf, String> {
    let path = value.as_str().map(str::trim).filter(|it| !it.is_empty() && !it.contains('\n'));
    Ok(path.ok_or("`instructions` is the name of a text file, such as \"terse.txt\"")?.into())
}

fn read_seats(value: Value) -> Result<u32, String> {
    let seats = value.as_integer().and_then(|seats| seats.try_into().ok());
    let seats = seats.filter(|seats| (1..=SEATS_MAX).contains(seats));
    seats.ok_or(format!("a player's `seats` is a whole number from 1 to {SEATS_MAX}"))
}

impl SeatEntry {
    /// The roster's word or, for a player with instructions, their file's name.
    fn condition(&self) -> Option<String> {
        let stem = || Some(self.instructions.as_ref()?.file_stem()?.to_string_lossy().into());
        self.condition.clone().or_else(stem)
    }

    fn wanted_name(&self) -> String {
        let usual = self.player.usual_name();
        match (&self.name, self.condition()) {
            (Some(name), _) => name.clone(),
            (None, None) if self.seats == 1 => usual,
            (None, condition) => {
                let suffix = condition.map(|it| format!("+{it:.24}")).unwrap_or_default();
                let room = USUAL_NAME_CHARACTERS_MAX - suffix.chars().count();
                format!("{usual:.room$}{suffix}")
            }
        }
    }

    /// One for each of its seats. Its instructions' path is relative to `folder`.
    fn entrants(self, name: String, folder: &Path) -> Result<Vec<Entrant>> {
        let condition = self.condition();
        let unfit = "a condition has 1 to 64 characters: give the player a shorter `condition`";
        condition.iter().try_for_each(|it| check_name(it)).ok().context(unfit)?;
        let Self { player, kind, race, env, version, key, options, instructions, seats, .. } = self;
        let first = Entrant {
            name,
            kind: kind.unwrap_or(player.usual_kind()),
            player,
            options,
            race,
            env,
            version,
            fingerprint: None,
            key,
            instructions: instructions.map(|it| read_instructions(&folder.join(it))).transpose()?,
            condition,
            copy: None,
        };
        if seats == 1 {
            return Ok(vec![first]);
        }
        let copy = |copy| Entrant {
            name: Identity::seat_name(&first.name, copy),
            copy: Some(copy),
            ..first.clone()
        };
        Ok((1..=seats).map(copy).collect())
    }
}

fn read_instructions(path: &Path) -> Result<String> {
    let text = read_text(path)?.trim().to_owned();
    ensure!(
        (1..=BRIEFING_BYTES_MAX).contains(&text.len()),
        "the instructions in {} are empty, or hold more than 64 KiB",
        path.display()
    );
    Ok(text)
}

/// Each entry's seats, in order. The first `seated` entries are no candidates.
///
/// Players with the same usual name are numbered by their place in the file. Adding a candidate
/// renames nobody, since a season knows its players by name.
pub fn entrants(entries: Vec<SeatEntry>, seated: usize, folder: &Path) -> Result<Vec<Entrant>> {
    let wanted = Vec::from_iter(entries.iter().map(SeatEntry::wanted_name));
    let (mut taken, mut all) = (BTreeSet::new(), Vec::new());
    for (place, entry) in entries.into_iter().enumerate() {
        let rivals = &wanted[..seated.max(place + 1)];
        let is_shared = rivals.iter().filter(|&other| *other == wanted[place]).count() > 1;
        let name = match entry.name.is_none() && is_shared {
            true => format!("{} {place}", wanted[place]),
            false => wanted[place].clone(),
        };
        let own = entry.entrants(name.clone(), folder)?;
        for name in BTreeSet::from_iter(own.iter().map(|seat| &seat.name).chain([&name])) {
            check_name(name).map_err(|fault| anyhow!(fault))?;
            ensure!(taken.insert(name.clone()), "two players are named \"{name}\"");
        }
        all.extend(own);
    }
    Ok(all)
}
