//! Making a data folder of a backup. The folder is marked until all is done, so that no server takes
//! part of a ladder for the whole.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};

use super::{
    BACKUP_MARK, DATABASE, DRAFT, Files, RESTORE_MARK, Store,
    backup::{KEY, fails_checksum, mark, put_draft_in_place},
    has_database, is_empty, lock,
};

#[derive(Default)]
pub struct RestoreReport {
    pub copied: u64,
    /// The backup's files that are damaged or missing.
    pub damaged: Vec<PathBuf>,
}

impl Store {
    /// Verifies every log and upload on the way. If any is damaged, the folder stays marked as
    /// unfinished, unless `despite_damage`.
    pub fn restore(backup: &Path, folder: &Path, despite_damage: bool) -> Result<RestoreReport> {
        let check_is_free = || {
            ensure!(
                is_empty(folder) || folder.join(RESTORE_MARK).exists(),
                "{} is not empty: restore into a new folder",
                folder.display()
            );
            Ok(())
        };
        check_is_free()?;
        let held = lock(folder)?;
        // Another restore may have finished before the lock was had.
        check_is_free()?;
        mark(folder, RESTORE_MARK, "")?;
        let (source, _reading) = open_backup(backup)?;
        remove_unfinished_restore(folder)?;

        let (mut report, target) = (RestoreReport::default(), Files(folder.into()));
        if fails_checksum(backup) {
            report.damaged.push(backup.join(DATABASE));
        }
        let files = source.draft_into(folder)?.files_to_copy(&source.files)?;
        for file in files {
            match fs::read(file.path(&source.files)) {
                Ok(bytes) if file.is_sound(&bytes) => {
                    file.write(&target, &bytes)?;
                    report.copied += 1;
                }
                _ => report.damaged.push(file.path(&source.files)),
            }
        }
        if report.damaged.is_empty() || despite_damage {
            put_draft_in_place(folder)?;
            Self::open_unchecked(folder)?;
            fs::remove_file(folder.join(RESTORE_MARK))?;
            held.sync_all()?;
        }
        Ok(report)
    }
}

/// No backup can change the folder until the file is dropped.
fn open_backup(backup: &Path) -> Result<(Store, File)> {
    let (name, is_marked) = (backup.display(), backup.join(BACKUP_MARK).is_file());
    ensure!(
        has_database(backup) || !is_marked,
        "{name} has no database: no backup into it has finished"
    );
    ensure!(has_database(backup) && !backup.join(RESTORE_MARK).exists(), "{name} holds no ladder");
    let reading = File::open(backup)?;
    if is_marked {
        reading.try_lock_shared().map_err(|_| anyhow!("a backup into {name} is running"))?;
    }
    let source = Store::look_into(backup, DATABASE)?;
    source.check_database()?;
    Ok((source, reading))
}

/// It removes only what a restore writes, since someone may have put other files there.
fn remove_unfinished_restore(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name == "code" || name == "logs" {
            fs::remove_dir_all(entry.path())?;
        } else if name == KEY || [DATABASE, DRAFT, ".draft-"].iter().any(|it| name.starts_with(it))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
