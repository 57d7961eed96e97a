//! Making matches, and keeping track of those that are yet to be played.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::params;

use super::{Store, Terms, Version, from_json};
use crate::{
    games::{Game, map_of_round},
    job::{Job, Seat},
    names::HOUSE,
    pairing::{self, Candidate},
    tickets::Cause,
};

/// The first condition lets SQLite use its index.
const WAITING: &str = "state <> 'played' AND state = 'waiting'";
pub(super) const UNPLAYED: &str = "state <> 'played' AND state <> 'cancelled'";

impl Store {
    /// Schedules matches until `queue` rated ones are waiting, if so many are wanted. Gives all that wait.
    pub fn top_up(&self, terms: &Terms, queue: u32) -> Result<Vec<i64>> {
        self.at_once(|| {
            let mut wanted = terms.games.clone();
            while !wanted.is_empty() && self.rated_waiting(None)? < queue {
                let waiting = wanted.iter().map(|&game| self.rated_waiting(Some(game)));
                let waiting = waiting.collect::<Result<Vec<_>>>()?;
                // Games take turns, by how many each has had.
                let had =
                    wanted.iter().map(|&game| self.counted(game)).collect::<Result<Vec<_>>>()?;
                let next = (0..wanted.len())
                    .min_by_key(|&it| (waiting[it], had[it]))
                    .expect("some game is wanted");
                if !self.schedule(wanted[next], terms)? {
                    wanted.remove(next);
                }
            }
            let mut waiting =
                self.column(&format!("SELECT id FROM matches WHERE {WAITING}"), [])?;
            waiting.sort_unstable();
            Ok(waiting)
        })
    }

    fn rated_waiting(&self, game: Option<Game>) -> Result<u32> {
        let sql = format!(
            "SELECT count(*) FROM matches WHERE {WAITING} AND trial_of IS NULL AND game = coalesce(?, game)"
        );
        self.value(&sql, [game.map(Game::name)])
    }

    fn meetings(&self, version: i64) -> Result<BTreeMap<i64, u32>> {
        let sql = "SELECT other, scheduled FROM pairs WHERE own = ?";
        Ok(self.rows(sql, [version], |row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect())
    }

    fn field(&self, game: Game) -> Result<Vec<Candidate>> {
        let sql = format!(
            "SELECT version, count(*) FROM matches CROSS JOIN seats ON match = id WHERE {WAITING} GROUP BY +version"
        );
        let waiting = self.rows(&sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let waiting: BTreeMap<i64, u32> = waiting.into_iter().collect();
        let sql = "SELECT id, nullif(author, 0), mu, sigma FROM named_versions
            WHERE state = 'active' AND game = ? AND id NOT IN (SELECT version FROM silences) ORDER BY id";
        self.rows(sql, [game.name()], |row| {
            let version = row.get(0)?;
            Ok(Candidate {
                version,
                author: row.get(1)?,
                standing: crate::rating::Standing {
                    mu: row.get(2)?,
                    sigma: row.get(3)?,
                    ..Default::default()
                },
                waiting: waiting.get(&version).copied().unwrap_or_default(),
            })
        })
    }

    /// Two matches on one seed. False if no more are wanted.
    fn schedule(&self, game: Game, terms: &Terms) -> Result<bool> {
        let field = self.field(game)?;
        let table =
            pairing::choose(&field, game.seats(), terms.pair_games, |it| self.meetings(it))?;
        let Some(table) = table else { return Ok(false) };
        let table = table.iter().map(|it| self.version(it.version)).collect::<Result<Vec<_>>>()?;
        self.schedule_meeting(&table, terms)?;
        let players = BTreeSet::from_iter(table.iter().map(|version| version.id));
        for &own in &players {
            let sql = "INSERT INTO pairs (own, other, scheduled) VALUES (?, ?, 2)
                ON CONFLICT DO UPDATE SET scheduled = scheduled + 2";
            for &other in players.iter().filter(|&&other| other != own) {
                self.run(sql, [own, other])?;
            }
        }
        Ok(true)
    }

    pub(super) fn schedule_trial(&self, version: Version, terms: &Terms) -> Result<i64> {
        let (game, id) = (version.game, version.id);
        let host = self.versions_of(HOUSE, game.house()[0], None)?.swap_remove(0);
        let mut table = vec![version; game.trial_seats()];
        table.resize(game.seats(), host);
        self.add_match(&table, &gyoji::token()?, map_of_round(0), terms, Some(id))
    }

    pub(super) fn add_match(
        &self,
        table: &[Version],
        seed: &str,
        map: String,
        terms: &Terms,
        trial_of: Option<i64>,
    ) -> Result<i64> {
        let mut seats = Vec::new();
        for version in table {
            seats.push(Seat::new(&version.name, version.player.clone(), &seats));
        }
        let (game, &Terms { caps, time_limit_ms, .. }) = (table[0].game, terms);
        let job = Job { game, seed: seed.into(), seats, caps, map, time_limit_ms, script: None };
        let sql = "INSERT INTO matches (game, job, trial_of) VALUES (?, ?, ?) RETURNING id";
        let id = self.value(sql, params![game.name(), serde_json::to_string(&job)?, trial_of])?;
        for (seat, version) in (0..).zip(table) {
            self.run(
                "INSERT INTO seats (match, seat, version) VALUES (?, ?, ?)",
                [id, seat, version.id],
            )?;
        }
        Ok(id)
    }

    /// `None` if there is no such match left to play.
    pub fn job(&self, id: i64) -> Result<Option<Job>> {
        let sql = format!("SELECT job FROM matches WHERE id = ? AND {UNPLAYED}");
        let job = self.rows(&sql, [id], |row| from_json(row, "job"))?.pop();
        job.map(|job: Job| Ok(Job { script: self.setup_of(job.game)?, ..job })).transpose()
    }

    /// Puts aside a match that could not be played. It is nobody's loss, and keeps its seed.
    pub fn set_aside(&self, id: i64) -> Result<()> {
        self.at_once(|| self.delay(id, Cause::Failed))
    }

    pub(super) fn delay(&self, id: i64, cause: Cause) -> Result<()> {
        self.run("UPDATE matches SET state = 'failed' WHERE id = ? AND state = 'waiting'", [id])?;
        self.note_delay(id, cause)
    }

    pub fn take_up_failed(&self) -> Result<()> {
        self.run(&format!("UPDATE matches SET state = 'waiting' WHERE {UNPLAYED}"), []).map(drop)
    }

    /// An unplayed match will never count, even if it is in play.
    pub(super) fn call_off(&self, id: i64, cause: Cause) -> Result<()> {
        self.note_cancellation(id, cause)?;
        self.run("UPDATE matches SET state = 'cancelled' WHERE id = ?", [id])?;
        self.run("DELETE FROM silences WHERE match = ?", [id]).map(drop)
    }

    /// The same, and its players are due one more meeting.
    pub(super) fn cancel(&self, id: i64, cause: Cause) -> Result<()> {
        self.call_off(id, cause)?;
        let seated = "SELECT version FROM seats JOIN matches ON id = match WHERE match = ?1 AND trial_of IS NULL";
        let sql = format!(
            "UPDATE pairs SET scheduled = scheduled - 1 WHERE own IN ({seated}) AND other IN ({seated})"
        );
        self.run(&sql, [id]).map(drop)
    }

    /// Names, and figures.
    pub fn gauges(&self) -> Result<Vec<(&'static str, i64)>> {
        let gauges = [
            ("authors", "SELECT count(*) - 1 FROM authors"),
            (
                "active_bots",
                "SELECT count(*) FROM named_versions WHERE state = 'active' AND author > 0",
            ),
            ("suspended_bots", "SELECT count(DISTINCT version) FROM silences"),
            ("waiting_matches", &format!("SELECT count(*) FROM matches WHERE {WAITING}")),
            (
                "failed_matches",
                "SELECT count(*) FROM matches WHERE state <> 'played' AND state = 'failed'",
            ),
            (
                "oldest_waiting_seconds",
                &format!(
                    "SELECT coalesce(unixepoch() - min(created), 0) FROM matches WHERE {WAITING}"
                ),
            ),
        ];
        gauges.into_iter().map(|(name, sql)| Ok((name, self.value(sql, [])?))).collect()
    }
}
