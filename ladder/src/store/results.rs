//! Taking in a match that has been played.

use std::collections::BTreeMap;

use anyhow::Result;
use gyoji_core::count;
use rusqlite::params;

use super::{Shelf, Store, schedule::UNPLAYED};
use crate::{
    games::Game, job::Delivery, rating, refusal::refusal, ruling::Ruling, sandbox::LACKS,
    tickets::Cause,
};

/// A trial may miss one question in so many.
const MISSES_ALLOWED: u32 = 5;

impl Store {
    /// False if it does not count: the match was in already, or is cancelled, or a bot never answered.
    pub fn record(&self, id: i64, ruling: &Ruling, delivery: &Delivery) -> Result<bool> {
        self.at_once(|| {
            let sql = format!("SELECT game, trial_of FROM matches WHERE id = ? AND {UNPLAYED}");
            let found = self.rows(&sql, [id], |row| Ok((row.get(0)?, row.get::<_, Option<i64>>(1)?)))?;
            let Some(&(game, trial_of)) = found.first() else { return Ok(false) };
            let mut stops = delivery.remarks.iter().flatten().filter_map(|it| it.report.stopped.as_ref());
            if let (None, Some(lack)) = (trial_of, stops.find(|why| why.starts_with(LACKS))) {
                return Err(refusal!(UNPROCESSABLE_ENTITY, "a bot could not start, as {lack}"));
            }
            if trial_of.is_none() && self.hold_if_unanswered(id, ruling, delivery)? {
                gyoji::say(format!("Match {id} is not counted, as a bot never answered in it."));
                return Ok(false);
            }
            let sql = "UPDATE matches SET state = 'played', digest = ?, signer = ?, summary = ?, finished = unixepoch()
                WHERE id = ?";
            let signer = ruling.signer.map(|signer| signer.to_string());
            self.run(sql, params![ruling.digest.to_string(), signer, ruling.summary, id])?;
            self.files.keep(Shelf::Logs, ruling.digest, &delivery.log)?;
            self.note_outcome(id, ruling.digest)?;
            for (seat, (showing, remarks)) in (0..).zip(ruling.seats.iter().zip(&delivery.remarks)) {
                self.run("UPDATE seats SET place = ? WHERE match = ? AND seat = ?", [showing.place.into(), id, seat])?;
                if let Some(remarks) = remarks {
                    self.run("INSERT INTO remarks VALUES (?, ?, ?)", params![id, seat, serde_json::to_string(remarks)?])?;
                }
            }
            match trial_of {
                Some(version) => self.end_trial(version, fault_in_trial(game, ruling, delivery))?,
                None => self.rate(id, game, &ruling.places())?,
            }
            Ok(true)
        })
    }

    /// A match that its script has aborted counts for nobody. It is not made up for, or a script
    /// that always throws would be played for ever.
    pub fn void(&self, id: i64, reason: String) -> Result<()> {
        self.at_once(|| {
            let sql = format!(
                "SELECT trial_of FROM matches WHERE id = ? AND {UNPLAYED} AND game IN (SELECT name FROM scripts)"
            );
            let Some(trial_of) = self.column::<Option<i64>>(&sql, [id])?.pop() else { return Ok(()) };
            let cause = Cause::Aborted(reason);
            gyoji::say(format!("Match {id} is cancelled, as {cause}"));
            let refusal = format!("its trial was cancelled, as {cause}");
            self.call_off(id, cause)?;
            trial_of.map_or(Ok(()), |version| self.end_trial(version, Some(refusal)))
        })
    }

    pub fn counted(&self, game: Game) -> Result<i64> {
        self.value("SELECT coalesce(max(counted), 0) FROM matches WHERE game = ?", [game.name()])
    }

    fn rate(&self, id: i64, game: Game, places: &[u32]) -> Result<()> {
        self.run("UPDATE matches SET counted = ? WHERE id = ?", [self.counted(game)? + 1, id])?;
        let seats: Vec<i64> =
            self.column("SELECT version FROM seats WHERE match = ? ORDER BY seat", [id])?;
        let standings = seats.iter().map(|&version| Ok((version, self.version(version)?.standing)));
        let mut standings = standings.collect::<Result<BTreeMap<_, _>>>()?;
        rating::count(&mut standings, game.rules().rating(), &seats, places);
        let place =
            |version| seats.iter().position(|&seat| seat == version).map(|seat| places[seat]);
        for (&own, it) in &standings {
            let sql = "UPDATE versions SET mu = ?, sigma = ?, games = ?, wins = ?, draws = ? WHERE id = ?";
            self.run(sql, params![it.mu, it.sigma, it.games, it.wins, it.draws, own])?;
            let sql = "UPDATE seats SET mu = ?, sigma = ? WHERE match = ? AND version = ?";
            self.run(sql, params![it.mu, it.sigma, id, own])?;
            for &other in standings.keys() {
                let sql = "UPDATE pairs SET ahead = ahead + (?1 < ?2), level = level + (?1 = ?2), behind = behind + (?1 > ?2)
                    WHERE own = ?3 AND other = ?4";
                self.run(sql, params![place(own), place(other), own, other])?;
            }
        }
        Ok(())
    }
}

/// Why a bot is not admitted. It need not play well.
fn fault_in_trial(game: Game, ruling: &Ruling, delivery: &Delivery) -> Option<String> {
    if let Some(cap) = delivery.remarks.iter().flatten().find_map(|it| it.report.stopped.as_ref()) {
        return Some(format!("the sandbox stopped it, as {cap}"));
    }
    let own = &ruling.seats[..game.trial_seats()];
    let (asked, missed) =
        own.iter().fold((0, 0), |(asked, missed), it| (asked + it.asked, missed + it.missed));
    let questions = count(asked, if game.rules().is_real_time() { "tick" } else { "question" });
    (missed * MISSES_ALLOWED > asked).then(|| {
        format!("it gave no usable answer to {missed} of {questions}, and may miss 1 in {MISSES_ALLOWED}")
    })
}
