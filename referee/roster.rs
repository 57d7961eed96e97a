//! Who plays, and on what terms: a roster or season file, or seats named on the command line.

use std::{
    net::SocketAddr,
    ops::Range,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use gyoji_core::{BRIEFING_BYTES_MAX, Kind, count};
use serde::Deserialize;

use crate::{
    files::{parse_toml, read_text},
    money::Money,
    places::Places,
    players::{Entrant, PassEnv, Spec, VariableName, Venue},
    say::say,
    seal,
    seat_entry::{SeatEntry, entrants},
    site_settings::SiteTable,
    terms::{Pace, TurnTime},
    timetable::TimeOfDay,
};

pub struct Roster {
    /// One for each seat. A narrator's is the last.
    pub seats: Vec<Entrant>,
    pub candidates: Vec<Entrant>,
    /// Those of `seats` that built-in bots took, since nobody was named for them.
    pub filled: Range<usize>,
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
        let named = entries.iter().map(|entry| entry.seats as usize).sum::<usize>();
        let unnamed =
            places.stand_ins.get(named..).or(places.is_open_ended.then_some(&[])).with_context(
                || {
                    let seats = count(places.stand_ins.len() as u64, "seat");
                    format!("{} has {seats}, but {named} are named", places.game)
                },
            )?;
        entries.extend(unnamed.iter().cloned().map(SeatEntry::from));
        entries
            .iter()
            .chain(&settings.candidates)
            .try_for_each(|entry| places.check_player(&entry.player, entry.race.as_deref()))?;
        let built_in = places.narrator.map(|bot| Spec::Bot(bot.into()).into());
        if let Some(narrator) = settings.narrator.take().or(built_in) {
            places.check_narrator(&narrator.player)?;
            ensure!(narrator.seats == 1, "a narrator takes one seat");
            entries.push(narrator);
        }
        let filled = named..named + unnamed.len();
        let (listed, seated) = (entries.len(), filled.end + usize::from(places.narrator.is_some()));
        entries.append(&mut settings.candidates);
        let mut instructed = entries.iter().filter(|entry| entry.instructions.is_some());
        instructed.try_for_each(|entry| places.check_instructed(&entry.player))?;
        let mut seats = entrants(entries, listed, &folder)?;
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
            filled,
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

    /// So that nobody takes a table with bots at it for one of models alone.
    pub fn announce_bots(&self) {
        let bots = self.seats[self.filled.clone()].iter().filter(|it| it.player.bot().is_some());
        let bots = Vec::from_iter(bots.map(|bot| bot.name.as_str()));
        if !bots.is_empty() && self.everyone().any(|entrant| entrant.kind == Kind::Model) {
            say(format!(
                "Built-in bots, which are no language models, fill {}: {}",
                count(bots.len() as u64, "seat"),
                bots.join(", ")
            ));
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
