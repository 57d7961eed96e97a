//! Making a backup, or bringing one up to date. It is a data folder, with a mark and a checksum.
//!
//! Files are only added or mended, and the database is put in place last, so a backup that is killed
//! leaves the earlier one whole.

use std::{
    collections::BTreeSet,
    fs::{self, File, Permissions},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use gyoji_core::{Digest, count, is_gzip, unpack};
use rusqlite::{Connection, OpenFlags};
use serde_json::Value;
use walkdir::WalkDir;

use super::{
    BACKUP_MARK, BUSY_TIME_MAX, DATABASE, DRAFT, Files, Shelf, Store, check_is_usable,
    has_database, is_empty, lock,
};
use crate::games::Game;

pub(super) const KEY: &str = "signing-key";
/// The SHA-256 of a backup's database, since SQLite cannot tell that a value has changed.
const CHECKSUM: &str = "database-checksum";

/// A file that a ladder needs beside its database.
#[derive(Clone, Copy)]
pub(super) enum Stored {
    Code(Digest),
    Log(Digest, Game),
    Key,
}

impl Stored {
    pub fn path(self, files: &Files) -> PathBuf {
        match self {
            Self::Code(hash) => files.path(Shelf::Code, hash),
            Self::Log(hash, _) => files.path(Shelf::Logs, hash),
            Self::Key => files.0.join(KEY),
        }
    }

    pub fn is_sound(self, bytes: &[u8]) -> bool {
        match self {
            Self::Code(hash) => Digest::of(bytes) == hash,
            Self::Log(hash, game) => game.rule_on(bytes).is_ok_and(|it| it.digest == hash),
            Self::Key => str::from_utf8(bytes).is_ok_and(|text| {
                text.trim_start_matches('\u{feff}')
                    .trim()
                    .to_ascii_lowercase()
                    .parse::<Digest>()
                    .is_ok()
            }),
        }
    }

    /// Replaying every log for each backup would take hours. For a log of which two copies agree,
    /// gzip's checksum and the log's last hash are enough to show that they were not damaged alike.
    fn seems_sound(self, bytes: &[u8]) -> bool {
        let Self::Log(hash, _) = self else { return self.is_sound(bytes) };
        let last_record = || {
            let text = unpack(bytes).ok().filter(|_| is_gzip(bytes))?;
            let line = text.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
            serde_json::from_slice::<Value>(line).ok()
        };
        last_record().is_some_and(|record| record["hash"] == hash.to_string())
    }

    pub fn write(self, files: &Files, bytes: &[u8]) -> Result<()> {
        let path = self.path(files);
        gyoji::write_file(&path, bytes, true)?;
        if matches!(self, Self::Key) {
            fs::set_permissions(path, Permissions::from_mode(0o600))?;
        }
        Ok(())
    }
}

/// What a backup found and did.
#[derive(Default)]
pub struct BackupReport {
    pub new: u64,
    /// The backup's files that were damaged or missing, and were copied again.
    pub mended: Vec<PathBuf>,
    /// The ladder's own files that are damaged or missing, each with its sound copy if the backup has one.
    pub damaged: Vec<(PathBuf, Option<PathBuf>)>,
}

/// A data folder, or a backup from before schema 2, has no checksum to fail.
pub(super) fn fails_checksum(folder: &Path) -> bool {
    fs::read(folder.join(CHECKSUM)).is_ok_and(|listed| {
        !gyoji::hash_file(&folder.join(DATABASE))
            .is_ok_and(|it| String::from_utf8_lossy(&listed).contains(&it.to_string()))
    })
}

/// SQLite would apply a leftover journal to whatever database next has that name.
fn remove_journals(folder: &Path, database: &str) {
    for ending in ["journal", "wal", "shm"] {
        fs::remove_file(folder.join(format!("{database}-{ending}"))).ok();
    }
}

/// Removes what a killed backup was in the middle of writing.
fn remove_drafts(folder: &Path) {
    fs::remove_file(folder.join(DRAFT)).ok();
    remove_journals(folder, DRAFT);
    for entry in WalkDir::new(folder).into_iter().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b".draft-") {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Writes a mark in place, so that a kill cannot leave a folder with a stray file and no mark.
pub(super) fn mark(folder: &Path, name: &str, text: &str) -> Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))?;
    fs::write(folder.join(name), text)?;
    File::open(folder.join(name))?.sync_all()?;
    Ok(File::open(folder)?.sync_all()?)
}

pub(super) fn put_draft_in_place(folder: &Path) -> Result<()> {
    let draft = File::open(folder.join(DRAFT))?;
    draft.set_permissions(Permissions::from_mode(0o600))?;
    draft.sync_all()?;
    remove_journals(folder, DATABASE);
    fs::rename(folder.join(DRAFT), folder.join(DATABASE))?;
    Ok(File::open(folder)?.sync_all()?)
}

impl Store {
    /// Leaves the database as it is, of whatever schema, and so works on a read-only disk.
    pub(super) fn look_into(folder: &Path, database: &str) -> Result<Self> {
        let db =
            Connection::open_with_flags(folder.join(database), OpenFlags::SQLITE_OPEN_READ_ONLY);
        let db = db.with_context(|| format!("{} holds no ladder", folder.display()))?;
        db.busy_timeout(BUSY_TIME_MAX)?;
        Ok(Self { db, files: Files(folder.into()), keys: Default::default() })
    }

    /// Gives the ladder's id.
    pub(super) fn check_database(&self) -> Result<String> {
        let check = || {
            let findings: Vec<String> = self.column("PRAGMA integrity_check(1)", [])?;
            ensure!(findings == ["ok"], "{}", findings.concat());
            self.id()
        };
        check().with_context(|| format!("{} is damaged", self.files.0.join(DATABASE).display()))
    }

    /// Copies the database, as it is at one moment, and opens the copy.
    pub(super) fn draft_into(&self, folder: &Path) -> Result<Self> {
        // SQLite would read a relative path that begins with `file:` as an address.
        let draft = std::path::absolute(folder.join(DRAFT))?;
        let copied = self.db.execute("VACUUM INTO ?", [draft.to_string_lossy()]);
        copied.with_context(|| format!("cannot write {}", draft.display()))?;
        Self::look_into(folder, DRAFT)
    }

    /// Each file that a row names.
    fn named_files(&self) -> Result<Vec<Stored>> {
        self.scripts()?;
        let sql = "SELECT digest, game FROM matches WHERE digest IS NOT NULL
            UNION SELECT player ->> '$.uploaded.code', NULL FROM versions WHERE bytes > 0";
        self.rows(sql, [], |row| {
            let (hash, game): (_, Option<Game>) = (row.get_ref(0)?.as_str()?.parse()?, row.get(1)?);
            Ok(game.map_or(Stored::Code(hash), |game| Stored::Log(hash, game)))
        })
    }

    /// All that a copy needs. A ladder that has played no match itself has no key.
    pub(super) fn files_to_copy(&self, source: &Files) -> Result<Vec<Stored>> {
        let mut files = self.named_files()?;
        if [source, &self.files].iter().any(|it| Stored::Key.path(it).exists()) {
            files.push(Stored::Key);
        }
        Ok(files)
    }

    /// Safe while the server runs. The ladder's own folder is only read, so it is not migrated.
    pub fn back_up(data: &Path, folder: &Path) -> Result<BackupReport> {
        check_is_usable(data)?;
        ensure!(has_database(data), "{} holds no ladder", data.display());
        let (source, target) = (Self::look_into(data, DATABASE)?, Files(folder.into()));
        let id = source.check_database().context("nothing was backed up")?;
        ensure!(
            is_empty(folder) || is_backup_of(folder, &id),
            "{} is neither empty nor a backup of this ladder",
            folder.display()
        );
        let _lock = lock(folder)?;
        mark(folder, BACKUP_MARK, &id)?;
        remove_drafts(folder);
        let files = source.draft_into(folder)?.files_to_copy(&source.files)?;
        let mut report = BackupReport::default();
        let earlier = if fails_checksum(folder) {
            report.mended.push(folder.join(DATABASE));
            Vec::new()
        } else {
            Self::look_into(folder, DATABASE).and_then(|it| it.named_files()).unwrap_or_default()
        };
        let paths = |files: &[Stored]| BTreeSet::from_iter(files.iter().map(|it| it.path(&target)));
        let earlier = paths(&earlier);
        let lacking = earlier.difference(&paths(&files)).count();
        if lacking > 0 {
            remove_drafts(folder);
            bail!(
                "{} has {} that this ladder lacks, and so is not replaced: back up into a new folder",
                folder.display(),
                count(lacking as u64, "file")
            );
        }
        for file in files {
            let was_named = earlier.contains(&file.path(&target));
            report.bring_up_to_date(file, &source.files, &target, was_named)?;
        }
        // Whichever database a kill leaves in place, its checksum is listed.
        let list = folder.join(CHECKSUM);
        let new = gyoji::hash_file(&folder.join(DRAFT))?.to_string();
        match fs::read_to_string(&list) {
            Ok(old) => gyoji::write_file(&list, format!("{old}\n{new}\n").as_bytes(), true)?,
            Err(_) => drop(fs::remove_file(&list)),
        }
        put_draft_in_place(folder)?;
        gyoji::write_file(&list, format!("{new}\n").as_bytes(), true)?;
        Ok(report)
    }
}

/// A kill can leave the mark empty, and a disk can damage it. The database then says whose it is.
fn is_backup_of(folder: &Path, id: &str) -> bool {
    let Ok(marked) = fs::read(folder.join(BACKUP_MARK)) else { return false };
    match Store::look_into(folder, DATABASE).and_then(|it| it.id()) {
        _ if marked == id.as_bytes() => true,
        Ok(held) => held == id,
        Err(_) => marked.is_empty() && !has_database(folder),
    }
}

impl BackupReport {
    /// Only a sound file is ever copied, so damage never spreads from the ladder to its backup.
    fn bring_up_to_date(
        &mut self,
        file: Stored,
        source: &Files,
        target: &Files,
        was_named: bool,
    ) -> Result<()> {
        let [own, copy] = [source, target].map(|files| fs::read(file.path(files)).ok());
        if own == copy && own.as_ref().is_some_and(|bytes| file.seems_sound(bytes)) {
            return Ok(());
        }
        let is_mending = was_named || copy.is_some();
        match [own, copy].map(|bytes| bytes.filter(|bytes| file.is_sound(bytes))) {
            [None, copy] => self.damaged.push((file.path(source), copy.map(|_| file.path(target)))),
            [Some(own), None] => {
                file.write(target, &own)?;
                if is_mending { self.mended.push(file.path(target)) } else { self.new += 1 }
            }
            // Nothing shows which of two well-formed keys is the right one, so both are kept.
            [Some(own), Some(copy)] if matches!(file, Stored::Key) => {
                let earlier = target.0.join(format!("{KEY}-earlier-{:.8}", Digest::of(&copy)));
                fs::copy(file.path(target), &earlier)?;
                file.write(target, &own)?;
                gyoji::say(format!(
                    "The signing key has changed. The last is kept as {}.",
                    earlier.display()
                ));
                self.new += 1;
            }
            [Some(_), Some(_)] => {}
        }
        Ok(())
    }
}
