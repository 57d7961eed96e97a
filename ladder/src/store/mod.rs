//! The data folder: one SQLite database, and files that are named by their hashes and never change.
//! A file is on the disk before any row names it.

mod accounts;
mod backup;
mod bans;
mod bots;
mod matches;
mod receipts;
mod request_key;
mod restore;
mod results;
mod schedule;
mod scripts;
mod silences;
mod terms;
mod tickets;
mod time;

use std::{
    cell::OnceCell,
    fs::{self, DirBuilder, File},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::Digest;
use rusqlite::{
    Connection, Params, Row, Transaction, TransactionBehavior,
    types::{FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::de::DeserializeOwned;

use crate::{games::Game, scripts::HostedScript};
pub use accounts::{Author, Grant};
pub use bots::{Bot, Nonce, State, Upload, Version};
pub use matches::{Match, Rival, SeatRemarks};
pub use request_key::RequestKey;
pub use silences::SUSPENSIONS_MAX;
pub use terms::Terms;
pub use tickets::TicketCount;
pub use time::Time;

const DATABASE: &str = "ladder.sqlite";
/// A copy of the database that is not yet in place.
const DRAFT: &str = "draft.sqlite";
/// This file marks a backup, and holds its ladder's id.
const BACKUP_MARK: &str = "backup";
/// This file is in a folder from the start of a restore until all of it is done.
const RESTORE_MARK: &str = "unfinished-restore";
const BUSY_TIME_MAX: Duration = Duration::from_secs(30);
/// Each takes the schema one version further. A released one is never edited.
const MIGRATIONS: [&str; 4] = [
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];

pub struct Store {
    db: Connection,
    pub files: Files,
    keys: OnceCell<receipts::Keys>,
}

#[derive(Clone)]
pub struct Files(PathBuf);

#[derive(Clone, Copy)]
pub enum Shelf {
    Code,
    Logs,
}

impl Files {
    fn path(&self, shelf: Shelf, hash: Digest) -> PathBuf {
        self.0.join(match shelf {
            Shelf::Code => format!("code/{hash}"),
            Shelf::Logs => format!("logs/{hash:.2}/{hash}.jsonl.gz"),
        })
    }

    pub fn read(&self, shelf: Shelf, hash: Digest) -> Result<Vec<u8>> {
        let path = self.path(shelf, hash);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn keep(&self, shelf: Shelf, hash: Digest, bytes: &[u8]) -> Result<()> {
        gyoji::write_file(&self.path(shelf, hash), bytes, true)
    }
}

fn make_private_folder(folder: &Path) -> Result<()> {
    let made = DirBuilder::new().recursive(true).mode(0o700).create(folder);
    made.with_context(|| format!("cannot make {}", folder.display()))
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().next().is_none()
}

/// Makes the folder if need be, and keeps other servers, backups and restores out of it until the
/// result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    make_private_folder(folder)?;
    let lock = File::open(folder)?;
    lock.try_lock().map_err(|_| {
        anyhow!("another server is using {}, or a backup or a restore is", folder.display())
    })?;
    Ok(lock)
}

fn has_database(folder: &Path) -> bool {
    fs::metadata(folder.join(DATABASE)).is_ok_and(|it| it.is_file() && it.len() > 0)
}

/// Refuses a folder that would be taken for a new ladder, or for a whole one, and is neither.
fn check_is_usable(folder: &Path) -> Result<()> {
    let name = folder.display();
    ensure!(
        !folder.join(BACKUP_MARK).is_file(),
        "{name} is a backup: `gyoji-ladder restore` makes a ladder of it"
    );
    ensure!(
        !folder.join(RESTORE_MARK).exists(),
        "a restore into {name} did not finish: run `gyoji-ladder restore` again, or remove the folder"
    );
    let has_remains = folder.join(DRAFT).exists()
        || ["code", "logs"].iter().any(|shelf| !is_empty(&folder.join(shelf)));
    ensure!(
        has_database(folder) || !has_remains,
        "{name} has a ladder's files, but not its database: restore a backup into a new folder"
    );
    Ok(())
}

impl Store {
    pub fn create_or_open(folder: &Path) -> Result<Self> {
        check_is_usable(folder)?;
        Self::open_unchecked(folder)
    }

    fn open_unchecked(folder: &Path) -> Result<Self> {
        make_private_folder(folder)?;
        let path = folder.join(DATABASE);
        let open = || {
            // It holds seeds and keys, and the folder may be one that others can read.
            if !path.exists() {
                fs::write(&path, "")?;
                fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            }
            let mut db = Connection::open(&path)?;
            db.busy_timeout(BUSY_TIME_MAX)?;
            migrate(&mut db, &MIGRATIONS)?;
            db.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
            )?;
            anyhow::Ok(db)
        };
        let db = open().with_context(|| format!("cannot open {}", path.display()))?;
        db.set_prepared_statement_cache_capacity(64);
        make_private_folder(&folder.join("code"))?;
        make_private_folder(&folder.join("logs"))?;
        let store = Self { db, files: Files(folder.into()), keys: OnceCell::new() };
        // Their names can be read as games only once they are known.
        store.scripts()?;
        Ok(store)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        check_is_usable(folder)?;
        ensure!(has_database(folder), "{} holds no ladder", folder.display());
        Self::open_unchecked(folder)
    }

    /// Tells this ladder from others that share a Temporal namespace.
    pub fn id(&self) -> Result<String> {
        self.value("SELECT id FROM ladder", [])
    }

    /// All of `change` is stored, or none of it.
    fn at_once<T>(&self, change: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let changed = change()?;
        transaction.commit()?;
        Ok(changed)
    }

    /// Gives the number of rows changed.
    fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(values)?)
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl Fn(&Row<'_>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.db.prepare_cached(sql)?.query_and_then(values, read)?.collect()
    }

    fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.rows(sql, values, |row| Ok(row.get(0)?))
    }

    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<T> {
        self.column(sql, values)?.pop().context("a query gave no row")
    }
}

fn migrate(db: &mut Connection, migrations: &[&str]) -> Result<()> {
    // A migration may make a table again while other tables refer to it.
    db.pragma_update(None, "foreign_keys", false)?;
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let done: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = migrations.get(done as usize..).context("it was written by a newer gyoji-ladder")?;
    for (version, migration) in (done + 1..).zip(due) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    Ok(transaction.commit()?)
}

fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> Result<T> {
    Ok(serde_json::from_str(row.get_ref(column)?.as_str()?)?)
}

impl FromSql for Game {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        let game =
            Self::among(&Self::ALL, name).or_else(|| HostedScript::named(name).map(Self::Script));
        game.ok_or(FromSqlError::InvalidType)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn migrations_run_once_each_and_all_or_not_at_all() {
        let mut db = Connection::open_in_memory().unwrap();
        let [first, more] = [MIGRATIONS[0], "INSERT INTO authors (name) VALUES ('added')"];
        let authors =
            |db: &Connection| db.query_one("SELECT count(*) FROM authors", [], |row| row.get(0));
        migrate(&mut db, &[first]).unwrap();
        migrate(&mut db, &[first, more, "not SQL"]).unwrap_err();
        assert_eq!(authors(&db), Ok(1));
        migrate(&mut db, &[first, more]).unwrap();
        migrate(&mut db, &[first, more]).unwrap();
        assert_eq!(authors(&db), Ok(2));
        assert!(migrate(&mut db, &[first]).unwrap_err().to_string().contains("newer"));
    }
}
