//! The scripts that a ladder hosts. Each is kept as it was when the operator first named it.

use anyhow::{Context, Result, anyhow};
use gyoji::say;
use gyoji_core::{Digest, canonical, inert};
use gyoji_script::{RANDOM_BOT, Script, Setup};
use rusqlite::params;

use super::{Store, from_json};
use crate::{
    games::Game,
    names::slug,
    scripts::{Choice, HostedScript},
};

/// Every upload meets each of them, so a script with more has only its first in the house.
const HOUSE_MAX: usize = 8;

impl Store {
    /// A database that is only looked into may be from before there were any.
    pub fn scripts(&self) -> Result<Vec<Game>> {
        if !self.db.table_exists(None, "scripts")? {
            return Ok(Vec::new());
        }
        self.rows("SELECT hosted FROM scripts ORDER BY rowid", [], |row| from_json(row, "hosted"))
    }

    /// `None` for a game that is built in.
    pub fn setup_of(&self, game: Game) -> Result<Option<Setup>> {
        let sql = "SELECT setup FROM scripts WHERE name = ?";
        Ok(self.rows(sql, [game.name()], |row| from_json(row, "setup"))?.pop())
    }

    /// The game that this choice has always meant, or else a new one.
    pub fn host(&self, choice: &Choice) -> Result<Game> {
        let (key, loaded) = (choice.key()?, choice.load());
        let sql = "SELECT script FROM script_choices WHERE choice = ?";
        if let Some(game) = self.column::<Game>(sql, [&key])?.pop() {
            if loaded.ok().map(|(setup, _)| setup) != self.setup_of(game)? {
                say(format!(
                    "{} has changed or is gone, and the ladder keeps to its own copy: {}. To host \
                     another version, give its file another name.",
                    choice.word,
                    game.title()
                ));
            }
            return Ok(game);
        }
        let (setup, seats) = loaded?;
        let digest = Digest::of(canonical(&setup).as_bytes());
        let is_same = |game: &Game| {
            game.script().is_some_and(|it| it.setup == digest) && game.seats() == seats
        };
        self.at_once(|| {
            let known = self.scripts()?.into_iter().find(is_same);
            let game = known.map_or_else(|| self.add_script(&setup, seats, digest), Ok)?;
            self.run("INSERT INTO script_choices VALUES (?, ?)", [&key, game.name()])?;
            Ok(game)
        })
    }

    fn add_script(&self, setup: &Setup, seats: usize, digest: Digest) -> Result<Game> {
        let script = Script::load(&setup.source).map_err(|failure| anyhow!(failure.message()))?;
        let own = script
            .bots
            .iter()
            .map(String::as_str)
            .filter(|bot| !bot.eq_ignore_ascii_case(RANDOM_BOT));
        let bots = Vec::from_iter([RANDOM_BOT].into_iter().chain(own).take(HOUSE_MAX));
        let games = Game::ALL.into_iter().chain(self.scripts()?);
        let games = Vec::from_iter(games.map(|game| game.name().into()));
        let mut house = self.column("SELECT name FROM bots WHERE author = 0", [])?;
        let earlier = house.len();
        for bot in &bots {
            house.push(free_name(bot, &house)?);
        }
        let hosted = HostedScript {
            name: free_name(&script.info.name, &games)?,
            title: format!("{} (script {:.8})", inert(&script.info.title), script.hash),
            setup: digest,
            seats: seats.try_into()?,
            house: house.split_off(earlier),
        };
        let game = Game::Script(hosted.intern());
        let (hosted, setup) = (serde_json::to_string(&game)?, serde_json::to_string(setup)?);
        self.run("INSERT INTO scripts VALUES (?, ?, ?)", params![game.name(), hosted, setup])?;
        for (name, bot) in game.house().into_iter().zip(bots) {
            self.seat_house_bot(game, name, bot)?;
        }
        Ok(game)
    }
}

/// A script's own word for something, made plain, and numbered if that is taken.
fn free_name(wanted: &str, taken: &[String]) -> Result<String> {
    let plain = slug(wanted);
    let numbered = (2..1000).map(|number| format!("{plain}-{number}"));
    let free = [plain.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name));
    free.with_context(|| format!("the ladder has too many scripts with a \"{plain}\""))
}
