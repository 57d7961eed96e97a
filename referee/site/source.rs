//! What a site is made from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gyoji_core::Digest;

use super::Secrecy;
use crate::site_settings::{SiteSettings, in_roster, noted_in};

#[derive(Args, Default)]
pub struct SiteOptions {
    /// Take the site's title and other settings from this file's [site] table [default: the
    /// roster of the season or league that is in the folder]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[command(flatten)]
    secrecy: Secrecy,
}

pub struct Source {
    /// A folder, or one log. It is canonical.
    pub path: PathBuf,
    pub secrecy: Secrecy,
    roster: Option<PathBuf>,
}

impl Source {
    pub fn new(path: &Path, SiteOptions { roster, secrecy }: SiteOptions) -> Result<Self> {
        let path =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, secrecy, roster })
    }

    /// As they are just now, if there are any.
    pub fn settings(&self) -> Result<Option<SiteSettings>> {
        if let Some(roster) = &self.roster {
            let lacking = || format!("{} has no [site] table", roster.display());
            return in_roster(roster)?.with_context(lacking).map(Some);
        }
        if self.path.is_dir() {
            return noted_in(&self.path);
        }
        // One game of a season is published somewhere other than the season's own address.
        let mut settings = noted_in(&self.path.with_file_name(""))?;
        settings.iter_mut().for_each(|settings| settings.table.url = None);
        Ok(settings)
    }

    /// Where a site's caches are kept, less their extensions. It is never within the logs' folder,
    /// which is only read, nor within the site's, which must tell nothing of this machine.
    pub fn cache_path(&self, out: Option<&Path>) -> Option<PathBuf> {
        let folder = match crate::secrets::chosen_folder() {
            Some(data) => std::path::absolute(data).ok()?.join("cache"),
            None => dirs::cache_dir()?.join("gyoji"),
        };
        // The folder may not be made yet. A `..` after a part that is missing could lead anywhere.
        let existing = folder.ancestors().find(|part| part.exists() || part.ends_with(".."))?;
        let existing = existing.canonicalize().ok()?;
        let name = Digest::of(format!("{:?} {out:?}", self.path).as_bytes());
        let is_apart = out.into_iter().chain([&*self.path]).all(|it| !existing.starts_with(it));
        is_apart.then(|| folder.join(format!("site-{name:.16}")))
    }
}
