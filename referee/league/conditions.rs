//! What a league holds fixed, so that its ratings do not mix two experiments. It is the first line of
//! the league's ledger. A key, an address or a price may change.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use gyoji_core::{Digest, Instructions, Kind, Seed, game_of};
use gyoji_research::Identity;
use serde::{Deserialize, Serialize};

use crate::{
    logs,
    plan::PLAN_LEDGER,
    play::{LEAGUE_LEDGER, Ledger},
    players::Fingerprint,
    registry::registry,
    roster::Roster,
    say::say,
    variant::Variant,
};

const VERSION: u32 = 1;
const AMEND: &str = "Or add --amend, to cancel the games that are left and plan new ones";

/// By the player's name.
type Programs = BTreeMap<String, Fingerprint>;

#[derive(Serialize, Deserialize)]
struct Heading {
    league: u32,
    players: Vec<(String, Kind, BTreeMap<String, String>)>,
    briefing: Digest,
    /// Of the game's prompts. The first release had edition 0, and did not write it.
    #[serde(default)]
    edition: usize,
    /// Set unless it is the game's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<String>,
    /// Set for a game that can be set up in more than one way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<Digest>,
    /// Only a league from before there were plans has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    secret: Option<Seed>,
    /// The first release kept none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    programs: Programs,
}

#[derive(Serialize, Deserialize)]
struct Note {
    /// Programs that the heading lacks, as they were when a later release first saw them.
    #[serde(default)]
    programs: Programs,
    /// It takes the place of the heading and of the notes before, since the players were changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    amended: Option<Heading>,
}

pub struct Conditions {
    folder: PathBuf,
    programs: Programs,
    /// What the seating or the seeds of the games from before its plan were drawn from.
    pub secret: Option<Seed>,
    /// Whether the league has had other players than it has now.
    pub is_amended: bool,
}

impl Conditions {
    /// Opens the league's ledger, or begins one. It gives the roster's programs the fingerprints that
    /// they have in the league's earlier games, and the roster those games' edition of the prompts.
    pub fn open(
        folder: &Path,
        variant: &dyn Variant,
        roster: &mut Roster,
        may_amend: bool,
    ) -> Result<(Ledger, Self)> {
        let (name, path) = (folder.display(), folder.join(LEAGUE_LEDGER));
        ensure!(!folder.exists() || folder.is_dir(), "{name} is not a folder: name another");
        let players = roster.everyone().map(|it| (it.name.clone(), it.kind, it.roster_notes()));
        let (game, earlier_briefings) = (variant.rules().info(), variant.earlier_briefings());
        let board = variant.board(roster)?;
        let mut wanted = Heading {
            league: VERSION,
            players: players.collect(),
            briefing: Digest::of(roster.briefing.as_bytes()),
            edition: earlier_briefings.len(),
            view: roster.view.map(Into::into),
            board,
            secret: None,
            programs: roster
                .everyone()
                .filter_map(|it| Some((it.name.clone(), it.fingerprint.clone()?)))
                .collect(),
        };
        let fresh = Self {
            folder: folder.into(),
            programs: wanted.programs.clone(),
            secret: None,
            is_amended: false,
        };
        let first_log = logs::find(folder).flatten().find(|log| log.parent() == Some(folder));
        let has_begun = first_log.is_some() || folder.join(PLAN_LEDGER).exists();
        if !path.exists() {
            ensure!(!has_begun, "{name} holds logs that are not a league's: name another folder");
            return Ok((Ledger::create(&path, &wanted)?, fresh));
        }
        let (ledger, mut begun, notes): (_, Heading, Vec<Note>) = Ledger::open(&path)?;
        ensure!(begun.league == VERSION, "the league was begun by a newer Gyoji");
        let (mut programs, mut is_amended) = (begun.programs.clone(), false);
        for note in notes {
            if let Some(amended) = note.amended {
                (programs, begun, is_amended) = (amended.programs.clone(), amended, true);
            }
            programs.extend(note.programs);
        }
        wanted.secret = begun.secret;
        if let Some(briefing) = earlier_briefings.get(begun.edition).filter(|_| has_begun) {
            ensure!(
                roster.everyone().all(|entrant| !Identity::is_in_experiment(&entrant.in_header())),
                "the league in {name} keeps an earlier release's prompts, which allow no `instructions`, `condition` or `seats`: name another folder"
            );
            roster.keep_to_edition(begun.edition, briefing);
            wanted.edition = begun.edition;
            wanted.board = variant.board(roster)?;
            wanted.briefing = Digest::of(roster.briefing.as_bytes());
        }
        let other_players =
            begun.other_players(&wanted).or_else(|| changed_program(&programs, &wanted.programs));
        match (begun.other_conditions(&wanted, variant), other_players) {
            // A misspelt model, found out before the first game, can be mended.
            (Some(_), _) | (_, Some(_)) if !has_begun => {
                Ok((ledger.replace(&path, &Heading { secret: None, ..wanted })?, fresh))
            }
            (None, None) => {
                let has_prompts = roster.everyone().any(|it| it.player.bot().is_none());
                let has_old_rules = wanted.board != board;
                if roster.earlier_edition.is_some() && (has_prompts || has_old_rules) {
                    let what = if has_old_rules { "rules and prompts" } else { "prompts" };
                    say(format!(
                        "The league keeps the {what} of the release that began it, so that its \
                         games stay alike. For this release's, name another folder"
                    ));
                }
                for entrant in roster.everyone_mut() {
                    entrant.fingerprint = begun.programs.get(&entrant.name).cloned();
                }
                let mut conditions = Self { programs, secret: begun.secret, is_amended, ..fresh };
                conditions.adopt(wanted.programs, &ledger)?;
                Ok((ledger, conditions))
            }
            (Some(what), _) => {
                let played =
                    first_log.and_then(|log| registry().named(&game_of(&logs::read(&log).ok()?)?));
                let other =
                    played.map(|rules| rules.info()).filter(|other| other.name != game.name);
                bail!(refusal(folder, other.map_or(&what, |other| other.title)))
            }
            (None, Some(what)) if !may_amend => bail!("{}. {AMEND}", refusal(folder, &what)),
            (None, Some(_)) => {
                ensure!(
                    folder.join(PLAN_LEDGER).exists(),
                    "the league in {name} has no plan to amend: name another folder"
                );
                ledger.append(&Note { programs: Programs::new(), amended: Some(wanted) })?;
                Ok((ledger, Self { secret: begun.secret, is_amended: true, ..fresh }))
            }
        }
    }

    /// Begins to watch those of the programs that the ledger has no fingerprint of.
    fn adopt(&mut self, mut programs: Programs, ledger: &Ledger) -> Result<()> {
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
        ledger.append(&Note { programs, amended: None })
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

impl Heading {
    fn other_conditions(&self, wanted: &Self, variant: &dyn Variant) -> Option<String> {
        if self.board != wanted.board {
            let board = self.board.map(|board| format!(" (board {board:.8})")).unwrap_or_default();
            Some(format!("{}{board}", variant.other_board()))
        } else if self.edition != wanted.edition {
            Some("the prompts of another release".into())
        } else if self.view != wanted.view {
            Some(format!("the {} view", self.view.as_deref().unwrap_or("usual")))
        } else {
            (self.briefing != wanted.briefing).then(|| "another briefing".into())
        }
    }

    fn other_players(&self, wanted: &Self) -> Option<String> {
        let changed = self.players.iter().zip(&wanted.players).position(|(own, new)| own != new);
        let Some(place) = changed else {
            let players = self.players.len();
            return (players != wanted.players.len()).then(|| format!("{players} players"));
        };
        let (name, kind, notes) = &self.players[place];
        let word = |(note, value): (&String, &String)| match note.as_str() {
            "player" => value.clone(),
            Instructions::MEMBER => format!("instructions {value:.12}"),
            _ => format!("{note} {value}"),
        };
        let notes = Vec::from_iter(notes.iter().map(word)).join(", ");
        Some(format!("the {} \"{name}\" ({notes}) as player {}", kind.name(), place + 1))
    }
}
