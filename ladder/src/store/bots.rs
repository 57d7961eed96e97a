//! Bots and their versions.

use anyhow::Result;
use gyoji_core::{Salt, excerpt};
use rusqlite::{Params, params};
use serde::Serialize;

use super::{Author, Shelf, Store, Terms, Time, from_json};
use crate::{
    games::Game,
    job::{Player, Program},
    rating::Standing,
    refusal::{refusal, require},
};

/// These are for each author.
const PLAYING_MAX: u32 = 5;
const UPLOADS_AN_HOUR: u32 = 30;
const STORED_MIB_MAX: i64 = 512;

#[derive(Clone, Copy, PartialEq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Trial,
    Refused,
    Active,
    Retired,
}

/// What it writes as JSON is public, once it is admitted.
#[derive(Clone, Serialize)]
pub struct Version {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub bot_id: i64,
    #[serde(skip)]
    pub player: Player,
    #[serde(skip)]
    pub trial: Option<i64>,
    #[serde(skip)]
    pub refusal: Option<String>,
    #[serde(skip)]
    pub suspensions: u32,
    /// `AUTHOR/BOT@NUMBER`, as in logs.
    pub name: String,
    pub author: String,
    pub bot: String,
    pub number: u32,
    #[serde(serialize_with = "Game::serialize_name")]
    pub game: Game,
    pub state: State,
    /// A rated match in which it never answered waits to be played again.
    pub suspended: bool,
    pub rating: f64,
    #[serde(flatten)]
    pub standing: Standing,
    pub created: Time,
}

pub struct Upload {
    pub author: Author,
    pub bot: String,
    pub game: Game,
    pub program: Program,
    pub bytes: Vec<u8>,
    /// The hash of the request, if it has a key.
    pub request: Option<String>,
    pub nonce: Option<Nonce>,
}

/// An author's share in the seeds of one version's matches.
#[derive(Clone, Copy)]
pub struct Nonce {
    pub value: Salt,
    /// The `receipts` of the offer that its author had, if they say.
    pub offer: Option<u32>,
}

/// One of an author's bots.
pub struct Bot {
    pub newest: Version,
    /// An older one plays on while the newest is on trial, or if it is refused.
    pub playing: Option<Version>,
    /// The version whose game, race and command the next upload keeps: the newest that was not refused, if any.
    pub template: Version,
}

impl Version {
    pub fn is_by(&self, author: Option<&Author>) -> bool {
        author.is_some_and(|author| author.name == self.author)
    }

    pub fn is_shown_to(&self, author: Option<&Author>) -> bool {
        matches!(self.state, State::Active | State::Retired) || self.is_by(author)
    }
}

impl Store {
    pub(super) fn versions(&self, filter: &str, values: impl Params) -> Result<Vec<Version>> {
        let sql = format!(
            "SELECT *, id IN (SELECT version FROM silences) AS suspended FROM named_versions WHERE {filter}"
        );
        self.rows(&sql, values, |row| {
            let (author, bot, number) =
                (row.get("author_name")?, row.get("bot_name")?, row.get("number")?);
            let standing = Standing {
                mu: row.get("mu")?,
                sigma: row.get("sigma")?,
                games: row.get("games")?,
                wins: row.get("wins")?,
                draws: row.get("draws")?,
            };
            Ok(Version {
                id: row.get("id")?,
                bot_id: row.get("bot")?,
                player: from_json(row, "player")?,
                trial: row.get("trial")?,
                refusal: row.get("refusal")?,
                name: format!("{author}/{bot}@{number}"),
                author,
                bot,
                number,
                game: row.get("game")?,
                state: serde_json::from_value(row.get::<_, String>("state")?.into())?,
                suspended: row.get("suspended")?,
                suspensions: row.get("suspensions")?,
                rating: standing.rating(),
                standing,
                created: row.get("created")?,
            })
        })
    }

    pub(super) fn version(&self, id: i64) -> Result<Version> {
        self.versions("id = ?", [id])?
            .pop()
            .ok_or_else(|| anyhow::anyhow!("version {id} is missing"))
    }

    /// Those that the reader may see, newest first. There is at least one.
    pub fn versions_of(
        &self,
        author: &str,
        bot: &str,
        reader: Option<&Author>,
    ) -> Result<Vec<Version>> {
        let filter = "author_name = lower(?) AND bot_name = lower(?) ORDER BY number DESC";
        let mut versions = self.versions(filter, [author, bot])?;
        versions.retain(|version| version.is_shown_to(reader));
        require!(
            !versions.is_empty(),
            NOT_FOUND,
            "there is no bot {}/{}",
            excerpt(author),
            excerpt(bot)
        );
        Ok(versions)
    }

    pub fn version_of(
        &self,
        author: &str,
        bot: &str,
        number: u32,
        reader: Option<&Author>,
    ) -> Result<Version> {
        let found =
            self.versions_of(author, bot, reader)?.into_iter().find(|it| it.number == number);
        found.ok_or_else(|| refusal!(NOT_FOUND, "that bot has no version {number}"))
    }

    pub fn bots_of(&self, author: &Author) -> Result<Vec<Bot>> {
        let versions = self.versions("author = ? ORDER BY bot_name, number DESC", [author.id])?;
        let bots = versions.chunk_by(|a, b| a.bot_id == b.bot_id).map(|versions| Bot {
            newest: versions[0].clone(),
            playing: versions.iter().find(|it| it.state == State::Active).cloned(),
            template: versions
                .iter()
                .find(|it| it.state != State::Refused)
                .unwrap_or(&versions[0])
                .clone(),
        });
        Ok(bots.collect())
    }

    /// Best first, with how many matches they rest on.
    pub fn standings(&self, game: Game) -> Result<(Vec<Version>, i64)> {
        let filter = "game = ? AND state IN ('active', 'retired') ORDER BY mu - 3 * sigma DESC, id";
        Ok((self.versions(filter, [game.name()])?, self.counted(game)?))
    }

    /// That of a script is seated when the script is first hosted.
    pub fn seat_house(&self) -> Result<()> {
        let seat = |game: Game| {
            game.house().into_iter().try_for_each(|name| self.seat_house_bot(game, name, name))
        };
        self.at_once(|| Game::ALL.into_iter().try_for_each(seat))
    }

    /// `name` is the ladder's for it, and `bot` the game's own.
    pub(super) fn seat_house_bot(&self, game: Game, name: &str, bot: &str) -> Result<()> {
        let sql = "INSERT INTO bots (author, name, game) VALUES (0, ?, ?) ON CONFLICT DO NOTHING RETURNING id";
        if let Some(id) = self.column(sql, [name, game.name()])?.pop() {
            self.add_version(id, &Player::BuiltIn(bot.into()), 0, "active")?;
        }
        Ok(())
    }

    fn add_version(&self, bot: i64, player: &Player, bytes: usize, state: &str) -> Result<i64> {
        let sql = "INSERT INTO versions (bot, number, player, bytes, state, mu, sigma)
            VALUES (?1, 1 + (SELECT count(*) FROM versions WHERE bot = ?1), ?2, ?3, ?4, ?5, ?6) RETURNING id";
        let Standing { mu, sigma, .. } = Standing::default();
        self.value(
            sql,
            params![bot, serde_json::to_string(player)?, bytes as i64, state, mu, sigma],
        )
    }

    /// Stores a new version, and schedules its trial. A repeat gets the version that it made before.
    pub fn upload(&self, upload: Upload, terms: &Terms) -> Result<Version> {
        let Upload { author, bot: name, game, program, bytes, request, nonce } = &upload;
        self.at_once(|| {
            self.check_is_not_banned(author.id)?;
            if let Some(version) = self.repeated_by(&upload)? {
                // This lets an author mend a copy that the disk has damaged.
                self.files.keep(Shelf::Code, program.code, bytes)?;
                return Ok(version);
            }
            // A bot that was only ever refused may have been sent to the wrong game.
            let sql = "INSERT INTO bots (author, name, game) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET game = iif(
                EXISTS (SELECT * FROM versions WHERE bot = bots.id AND state <> 'refused'), game, excluded.game
            ) RETURNING id, game";
            let read = |row: &rusqlite::Row<'_>| Ok((row.get(0)?, row.get(1)?));
            let (bot, plays): (i64, Game) =
                self.rows(sql, params![author.id, name, game.name()], read)?[0];
            require!(
                plays == *game,
                CONFLICT,
                "{name} plays {}: give this bot another name",
                plays.title()
            );
            self.check_allowance(&upload, bot)?;
            let version =
                self.add_version(bot, &Player::Uploaded(program.clone()), bytes.len(), "trial")?;
            self.give_receipt(&self.version(version)?, *nonce)?;
            self.files.keep(Shelf::Code, program.code, bytes)?;
            let trial = self.schedule_trial(self.version(version)?, terms)?;
            let sql = "UPDATE versions SET trial = ?, request = ? WHERE id = ?";
            self.run(sql, params![trial, request, version])?;
            self.version(version)
        })
    }

    /// The version that this very request made, or else the bot's current one if it is the same program.
    fn repeated_by(&self, upload: &Upload) -> Result<Option<Version>> {
        if let Some(version) = self.versions("request = ?", [&upload.request])?.pop() {
            return Ok(Some(version));
        }
        let filter = "author = ? AND bot_name = ? AND state IN ('trial', 'active') ORDER BY number DESC LIMIT 1";
        let current = self.versions(filter, params![upload.author.id, upload.bot])?.pop();
        Ok(current
            .filter(|it| it.game == upload.game && it.player.program() == Some(&upload.program)))
    }

    fn check_has_room_to_play(&self, author: &Author, bot: i64) -> Result<()> {
        let sql = "SELECT count(DISTINCT bot) FROM named_versions
            WHERE author = ? AND bot <> ? AND state IN ('trial', 'active')";
        require!(
            self.value::<u32>(sql, [author.id, bot])? < PLAYING_MAX,
            CONFLICT,
            "an author may have {PLAYING_MAX} bots playing: retire one first"
        );
        Ok(())
    }

    fn check_allowance(&self, upload: &Upload, bot: i64) -> Result<()> {
        let own = |figure: &str| -> Result<i64> {
            let sql = format!("SELECT coalesce({figure}, 0) FROM named_versions WHERE author = ?");
            self.value(&sql, [upload.author.id])
        };
        require!(
            own("sum(created BETWEEN unixepoch() - 3599 AND unixepoch())")?
                < UPLOADS_AN_HOUR.into(),
            TOO_MANY_REQUESTS,
            "an author may upload {UPLOADS_AN_HOUR} times an hour"
        );
        self.check_has_room_to_play(&upload.author, bot)?;
        require!(
            own("sum(bytes)")? + upload.bytes.len() as i64 <= STORED_MIB_MAX << 20,
            CONFLICT,
            "an author's uploads may hold {STORED_MIB_MAX} MiB in all"
        );
        Ok(())
    }

    /// The bot gets no new matches. Those that are queued still count, so that retiring dodges no loss.
    pub fn retire(&self, bot: i64) -> Result<()> {
        self.at_once(|| self.retire_versions(bot))
    }

    pub(super) fn retire_versions(&self, bot: i64) -> Result<()> {
        let sql = "UPDATE versions SET state = iif(state = 'active', 'retired', 'refused'),
            refusal = iif(state = 'trial', 'it was retired before its trial ended', NULL)
            WHERE bot = ? AND state IN ('trial', 'active')";
        self.run(sql, [bot])?;
        self.cancel_matches_held_by_retired()
    }

    /// Undoes `retire`: the newest admitted version plays on, with the rating that it had.
    pub fn reinstate(&self, author: &Author, bot: i64) -> Result<()> {
        self.at_once(|| {
            self.check_is_not_banned(author.id)?;
            self.check_has_room_to_play(author, bot)?;
            let sql = "UPDATE versions SET state = 'active' WHERE bot = ?1
                AND number = (SELECT max(number) FROM versions WHERE bot = ?1 AND state IN ('active', 'retired'))";
            require!(self.run(sql, [bot])? == 1, CONFLICT, "no version of that bot was ever admitted");
            Ok(())
        })
    }

    /// Of a bot's admitted versions, the newest plays, in whatever order their trials end.
    pub(super) fn end_trial(&self, version: i64, refusal: Option<String>) -> Result<()> {
        let state = if refusal.is_some() { "refused" } else { "active" };
        let sql = "UPDATE versions SET state = ?, refusal = ? WHERE id = ? AND state = 'trial'";
        self.run(sql, params![state, refusal, version])?;
        let sql = "UPDATE versions SET state = 'retired' WHERE bot = ?1 AND state = 'active'
            AND number < (SELECT max(number) FROM versions WHERE bot = ?1 AND state = 'active')";
        self.run(sql, [self.version(version)?.bot_id])?;
        self.register_admitted()?;
        self.cancel_matches_held_by_retired()
    }
}
