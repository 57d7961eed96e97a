//! What a league keeps beside its logs: the conditions of its experiment, and what was spent outside
//! any game. Its lock is the league's.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use gyoji_core::{Digest, Kind, Seed};
use serde::{Deserialize, Serialize};

use crate::{files::Journal, logs, players::Fingerprint, roster::Roster, say::say, table::Money};

const VERSION: u32 = 1;

/// By the player's name.
type Programs = BTreeMap<String, Fingerprint>;

/// These must not change, or the ratings would mix two experiments. A key, address or price may.
#[derive(Serialize, Deserialize)]
struct Conditions {
    league: u32,
    players: Vec<(String, Kind, BTreeMap<String, String>)>,
    briefing: Digest,
    /// These two are a scenario's, or of Skirmish. The secret is whichever the league began with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret: Option<Seed>,
    /// The first release kept none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    programs: Programs,
}

#[derive(Serialize, Deserialize)]
struct Line {
    cost: Money,
    /// Those that the conditions lack, as they were when a later release first saw them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    programs: Programs,
}

pub struct Ledger {
    journal: Journal,
    folder: PathBuf,
    programs: Programs,
    pub spent: Money,
    /// What the rotation of roles, or the seeds of Skirmish, are drawn from.
    pub secret: Option<Seed>,
}

impl Ledger {
    /// Gives the roster's programs the fingerprints that they have in the league's earlier games.
    pub fn open(
        folder: &Path,
        roster: &mut Roster,
        board: Option<Digest>,
        fresh: Seed,
    ) -> Result<Self> {
        let (name, path) = (folder.display(), folder.join("league.ledger"));
        ensure!(!folder.exists() || folder.is_dir(), "{name} is not a folder: name another");
        let players = roster.everyone().map(|it| (it.name.clone(), it.kind, it.roster_notes()));
        let wanted = Conditions {
            league: VERSION,
            players: players.collect(),
            briefing: Digest::of(roster.briefing.as_bytes()),
            board,
            secret: board.map(|_| fresh),
            programs: roster
                .everyone()
                .filter_map(|it| Some((it.name.clone(), it.fingerprint.clone()?)))
                .collect(),
        };
        let begin = || {
            let journal = Journal::create(&path, &wanted)?;
            let (programs, secret) = (wanted.programs.clone(), wanted.secret);
            Ok(Self { journal, folder: folder.into(), programs, spent: Money::default(), secret })
        };
        let has_games = logs::find(folder).flatten().any(|log| log.parent() == Some(folder));
        if !path.exists() {
            ensure!(!has_games, "{name} holds logs that are not a league's: name another folder");
            return begin();
        }
        let mut journal = Journal::open(&path)?;
        let (begun, lines): (Conditions, Vec<Line>) = journal.read()?;
        ensure!(begun.league == VERSION, "the league was begun by a newer Gyoji");
        ensure!(begun.board.is_some() == begun.secret.is_some(), "{} is damaged", path.display());
        let spent = lines.iter().fold(Money::default(), |sum, line| sum + line.cost);
        let mut programs = begun.programs.clone();
        programs.extend(lines.into_iter().flat_map(|line| line.programs));
        match begun.difference(&wanted).or_else(|| changed_program(&programs, &wanted.programs)) {
            None => {
                for entrant in roster.seats.iter_mut().chain(&mut roster.candidates) {
                    entrant.fingerprint = begun.programs.get(&entrant.name).cloned();
                }
                let (folder, secret) = (folder.into(), begun.secret);
                let mut ledger = Self { journal, folder, programs, spent, secret };
                ledger.adopt(wanted.programs).map(|()| ledger)
            }
            Some(what) if has_games => bail!(refusal(folder, &what)),
            // A misspelt model, found out before the first game, can be mended.
            Some(_) => {
                journal.remove()?;
                let mut ledger = begin()?;
                ledger.pay(spent).map(|()| ledger)
            }
        }
    }

    /// Begins to watch those of the programs that the ledger has no fingerprint of.
    fn adopt(&mut self, mut programs: Programs) -> Result<()> {
        programs.retain(|name, _| !self.programs.contains_key(name));
        if programs.is_empty() {
            return Ok(());
        }
        for name in programs.keys() {
            say(format!(
                "The league has no fingerprint of \"{name}\", and takes it to be unchanged. If it \
                 has changed, name another folder"
            ));
        }
        self.programs.extend(programs.clone());
        self.journal.append(&Line { cost: Money::default(), programs })
    }

    /// Before each game, since a program may be edited while the league runs.
    pub fn check_programs(&self, roster: &Roster) -> Result<()> {
        let mut now = Programs::new();
        for entrant in roster.everyone() {
            let fingerprint = entrant.take_fingerprint(&roster.folder)?;
            now.extend(fingerprint.map(|it| (entrant.name.clone(), it)));
        }
        match changed_program(&self.programs, &now) {
            Some(what) => bail!(refusal(&self.folder, &what)),
            None => Ok(()),
        }
    }

    pub fn pay(&mut self, cost: Money) -> Result<()> {
        self.spent = self.spent + cost;
        self.journal.append(&Line { cost, programs: Programs::new() })
    }
}

fn refusal(folder: &Path, what: &str) -> String {
    let name = folder.display();
    format!("the league in {name} was begun with {what}: keep to that, or name another folder")
}

fn changed_program(begun: &Programs, now: &Programs) -> Option<String> {
    begun.iter().find_map(|(name, before)| {
        let change = now.get(name)?.change_since(before)?;
        Some(format!("another version of \"{name}\" ({change})"))
    })
}

impl Conditions {
    fn difference(&self, wanted: &Self) -> Option<String> {
        let changed = self.players.iter().zip(&wanted.players).position(|(own, new)| own != new);
        if self.board != wanted.board {
            Some(match (self.board, wanted.board) {
                (None, _) => "Land Wars".into(),
                (Some(_), None) => "a scenario, or Skirmish".into(),
                (Some(board), Some(_)) => {
                    format!(
                        "another scenario, map or setting, or another version of it (board {board:.8})"
                    )
                }
            })
        } else if let Some(place) = changed {
            let (name, kind, notes) = &self.players[place];
            let word = |(note, value): (&String, &String)| match note.as_str() {
                "player" => value.clone(),
                _ => format!("{note} {value}"),
            };
            let notes = Vec::from_iter(notes.iter().map(word)).join(", ");
            Some(format!("the {} \"{name}\" ({notes}) as player {}", kind.name(), place + 1))
        } else if self.players.len() != wanted.players.len() {
            Some(format!("{} players", self.players.len()))
        } else {
            (self.briefing != wanted.briefing).then(|| "another briefing".into())
        }
    }
}
