//! The operator's commands. They work on the data folder, whether or not a server is using it.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use gyoji::say;
use gyoji_core::count;

use super::print;
use crate::store::{Grant, Store};

#[derive(Args)]
pub struct Data {
    /// The ladder's folder
    #[arg(long = "data", value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Subcommand)]
pub enum Admin {
    /// Print invitations, each good for one sign-up
    #[command(after_help = "Example:\n  gyoji-ladder invite --data contest --count 30")]
    Invite {
        #[command(flatten)]
        data: Data,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u16,
    },
    /// Print a new token, for a worker or for an author who has lost theirs
    #[command(group = ArgGroup::new("holder").required(true), after_help = "Example:\n  gyoji-ladder token --data contest --worker --label rack-2")]
    Token {
        #[command(flatten)]
        data: Data,
        /// Its holder can read every bot and seed
        #[arg(long, group = "holder")]
        worker: bool,
        /// The author's name
        #[arg(long, value_name = "NAME", group = "holder")]
        author: Option<String>,
        /// A note, to know it by
        #[arg(long, value_name = "TEXT", default_value = "")]
        label: String,
    },
    /// List tokens and unused invitations, by number
    #[command(after_help = "Example:\n  gyoji-ladder tokens --data contest")]
    Tokens {
        #[command(flatten)]
        data: Data,
    },
    /// Revoke a token or an invitation
    #[command(after_help = "Example:\n  gyoji-ladder revoke --data contest 7")]
    Revoke {
        #[command(flatten)]
        data: Data,
        /// As `tokens` lists it
        number: i64,
        /// Let a revoked one work again
        #[arg(long)]
        undo: bool,
    },
    /// Stop an author's tokens, retire their bots, and cancel their queued and running matches
    #[command(after_help = "Example:\n  gyoji-ladder ban --data contest spammer")]
    Ban {
        #[command(flatten)]
        data: Data,
        /// The author's name
        author: String,
    },
    /// Undo a ban: the author's tokens work again, and their bots play on
    #[command(after_help = "Example:\n  gyoji-ladder unban --data contest spammer")]
    Unban {
        #[command(flatten)]
        data: Data,
        /// The author's name
        author: String,
    },
    /// Copy the ladder as it is at one moment, even while it runs
    #[command(
        after_help = "Exit status: 0 backed up, 1 backed up but some of the ladder's files are damaged, 2 not backed up.\n\nExample:\n  gyoji-ladder backup --data contest --out /mnt/backup/contest"
    )]
    Backup {
        #[command(flatten)]
        data: Data,
        /// A new folder, or an earlier backup to bring up to date
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Check a backup, and make a new data folder of it
    #[command(after_help = "Example:\n  gyoji-ladder restore /mnt/backup/contest --data contest")]
    Restore {
        /// The backup's folder
        backup: PathBuf,
        #[command(flatten)]
        data: Data,
        /// Restore even if files are damaged. Those logs and uploads are left out
        #[arg(long)]
        despite_damage: bool,
    },
}

impl Data {
    fn open(&self) -> Result<Store> {
        Store::open(&self.folder)
    }
}

impl Admin {
    pub fn run(self) -> Result<ExitCode> {
        let done = match self {
            Self::Invite { data, count } => {
                let store = data.open()?;
                (0..count).try_for_each(|_| print(store.issue(Grant::Invitation, "")?))
            }
            Self::Token { data, author, label, .. } => {
                let store = data.open()?;
                let author = author.map(|name| store.author_named(&name)).transpose()?;
                print(store.issue(author.map_or(Grant::Worker, |it| Grant::Author(it.id)), &label)?)
            }
            Self::Tokens { data } => data.open()?.tokens(None)?.iter().try_for_each(|token| {
                print(
                    format!(
                        "{:>5}  {}  {:<31}  {}",
                        token.id, token.created, token.holder, token.label
                    )
                    .trim_end(),
                )
            }),
            Self::Revoke { data, number, undo } => {
                data.open()?.set_revoked(number, !undo).map(|()| {
                    if !undo {
                        say(format!("Revoked. `revoke --undo {number}` takes that back."));
                    }
                })
            }
            Self::Ban { data, author } => {
                let store = data.open()?;
                store.ban(&store.author_named(&author)?).map(|matches| {
                    say(format!("Banned. Unplayed matches cancelled: {matches}. `unban` lets the author back."));
                })
            }
            Self::Unban { data, author } => {
                let store = data.open()?;
                store.unban(&store.author_named(&author)?)
            }
            Self::Backup { data, out } => return back_up(&data.folder, &out),
            Self::Restore { backup, data, despite_damage } => {
                restore(&backup, &data.folder, despite_damage)
            }
        };
        done.map(|()| ExitCode::SUCCESS)
    }
}

fn back_up(data: &Path, out: &Path) -> Result<ExitCode> {
    let report = Store::back_up(data, out)?;
    for file in &report.mended {
        say(format!("{} was damaged or missing, and has been copied again.", file.display()));
    }
    for (file, copy) in &report.damaged {
        let remedy = copy.as_ref().map_or("the backup has no sound copy".into(), |copy| {
            format!("copy {} over it", copy.display())
        });
        say(format!("{} is damaged or missing: {remedy}.", file.display()));
    }
    let mut summary = format!("Backed up the database and {}", count(report.new, "new file"));
    if !report.mended.is_empty() {
        summary += &format!(", and mended {}", count(report.mended.len() as u64, "file"));
    }
    if !report.damaged.is_empty() {
        summary +=
            &format!(", but the ladder has {}", count(report.damaged.len() as u64, "damaged file"));
    }
    say(summary + ".");
    Ok(ExitCode::from(u8::from(!report.damaged.is_empty())))
}

fn restore(backup: &Path, data: &Path, despite_damage: bool) -> Result<()> {
    let report = Store::restore(backup, data, despite_damage)?;
    for file in &report.damaged {
        say(format!("{} is damaged or missing.", file.display()));
    }
    let (copied, damaged) =
        (count(report.copied, "file"), count(report.damaged.len() as u64, "damaged file"));
    if report.damaged.is_empty() {
        say(format!("Restored the database and {copied}, each of them checked."));
    } else {
        anyhow::ensure!(
            despite_damage,
            "the backup has {damaged}, so no ladder was made: restore another, or give --despite-damage"
        );
        say(format!("Restored the database and {copied}, despite {damaged}."));
    }
    Ok(())
}
