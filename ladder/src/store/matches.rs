//! Looking at matches that have been played.

use anyhow::Result;
use gyoji_core::Digest;
use gyoji_research::{RatingMethod, duels::Record};
use rusqlite::{Params, params};
use serde::Serialize;

use super::{Author, Store, Time, Version, from_json};
use crate::{games::Game, job::Remarks, refusal::refusal};

#[derive(Serialize)]
pub struct Match {
    pub id: i64,
    #[serde(serialize_with = "Game::serialize_name")]
    pub game: Game,
    /// `None` for a trial.
    pub counted: Option<i64>,
    pub digest: Digest,
    pub signer: Option<String>,
    /// Its id. A trial has none, nor has a match from before tickets.
    pub ticket: Option<String>,
    pub summary: String,
    pub finished: Time,
    pub seats: Vec<Seated>,
}

#[derive(Serialize)]
pub struct Seated {
    /// The version's.
    pub name: String,
    pub place: u32,
    pub mu: Option<f64>,
    pub sigma: Option<f64>,
}

/// One version's record against another. The first of its wins are the version's own.
#[derive(Serialize)]
pub struct Rival {
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Serialize)]
pub struct SeatRemarks {
    pub seat: u32,
    pub name: String,
    #[serde(flatten)]
    pub remarks: Remarks,
}

const NAME: &str = "author_name || '/' || bot_name || '@' || number";

impl Store {
    fn matches(&self, filter: &str, values: impl Params) -> Result<Vec<Match>> {
        let seats = format!(
            "SELECT {NAME}, place, seats.mu, seats.sigma
            FROM seats JOIN named_versions ON id = version WHERE match = ? ORDER BY seat"
        );
        let ticket = "SELECT tickets.digest FROM tickets WHERE match = id";
        self.rows(
            &format!("SELECT *, ({ticket}) AS ticket FROM matches WHERE {filter}"),
            values,
            |row| {
                let id = row.get("id")?;
                Ok(Match {
                    id,
                    game: row.get("game")?,
                    counted: row.get("counted")?,
                    digest: row.get_ref("digest")?.as_str()?.parse()?,
                    signer: row.get("signer")?,
                    ticket: row.get("ticket")?,
                    summary: row.get("summary")?,
                    finished: row.get("finished")?,
                    seats: self.rows(&seats, [id], |row| {
                        Ok(Seated {
                            name: row.get(0)?,
                            place: row.get(1)?,
                            mu: row.get(2)?,
                            sigma: row.get(3)?,
                        })
                    })?,
                })
            },
        )
    }

    /// A trial is for its author alone.
    pub fn played(&self, id: i64, reader: Option<&Author>) -> Result<Match> {
        let filter = "id = ? AND state = 'played'
            AND (trial_of IS NULL OR ? = (SELECT author FROM named_versions WHERE id = trial_of))";
        let found = self.matches(filter, params![id, reader.map(|author| author.id)])?.pop();
        found.ok_or_else(|| refusal!(NOT_FOUND, "there is no result of a match {id}"))
    }

    /// In the order of counting.
    pub fn counted_after(&self, game: Game, after: i64, most: u32) -> Result<Vec<Match>> {
        self.matches(
            "game = ? AND counted > ? ORDER BY counted LIMIT ?",
            params![game.name(), after, most],
        )
    }

    /// A version's rated matches, from the last that was scheduled before the match `before`.
    pub fn history(&self, version: &Version, before: Option<i64>, most: u32) -> Result<Vec<Match>> {
        let filter = "id IN (SELECT DISTINCT match FROM seats WHERE version = ? AND match < ? AND mu IS NOT NULL
            ORDER BY match DESC LIMIT ?) ORDER BY id DESC";
        self.matches(filter, params![version.id, before.unwrap_or(i64::MAX), most])
    }

    /// A version's μ and σ after each of its latest matches, in the order of counting.
    pub fn course(&self, version: &Version, most: u32) -> Result<Vec<(f64, f64)>> {
        let sql = "SELECT mu, sigma FROM (SELECT DISTINCT match, mu, sigma FROM seats WHERE version = ? AND mu IS NOT NULL
            ORDER BY match DESC LIMIT ?) CROSS JOIN matches ON id = match ORDER BY counted";
        self.rows(sql, params![version.id, most], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The strongest first. In a game between sides, players are as often allies, and have no rivals.
    pub fn rivals(&self, version: &Version) -> Result<Vec<Rival>> {
        if version.game.rules().rating() == RatingMethod::Teams {
            return Ok(Vec::new());
        }
        let sql = format!(
            "SELECT {NAME}, ahead, behind, level FROM pairs JOIN named_versions ON id = other
            WHERE own = ? AND ahead + level + behind > 0 ORDER BY mu - 3 * sigma DESC"
        );
        self.rows(&sql, [version.id], |row| {
            let (wins, draws): ([u32; 2], u32) = ([row.get(1)?, row.get(2)?], row.get(3)?);
            let seeds = (wins[0] + wins[1] + draws).div_ceil(2);
            Ok(Rival { name: row.get(0)?, record: Record::new(wins, draws, seeds) })
        })
    }

    /// Those of the author's own seats.
    pub fn remarks(&self, id: i64, author: &Author) -> Result<Vec<SeatRemarks>> {
        self.played(id, Some(author))?;
        let sql = format!(
            "SELECT seat, {NAME}, remarks FROM remarks JOIN seats USING (match, seat)
            JOIN named_versions ON id = version WHERE match = ? AND author = ? ORDER BY seat"
        );
        self.rows(&sql, [id, author.id], |row| {
            Ok(SeatRemarks {
                seat: row.get(0)?,
                name: row.get(1)?,
                remarks: from_json(row, "remarks")?,
            })
        })
    }
}
