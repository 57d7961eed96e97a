//! How a season's or a league's folder leads to its site's settings. It names its roster, so an edit
//! shows at once. It also keeps a copy of the settings, for when it is moved without the roster.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::table::{SiteSettings, SiteTable, in_roster};
use crate::{files, say::say};

/// The roster's path, relative to the folder.
const ROSTER: &str = ".roster";
/// A folder that holds a roster with nothing but `[site]`, and the files that it names.
const COPY: &str = ".site";
const COPIED_ROSTER: &str = "site.toml";
const COPIED_ABOUT: &str = "about.md";

/// Leaves the note in a folder of logs. Play goes on whether or not that can be done.
pub fn note(folder: &Path, roster: &Path) {
    // A roster that came through a pipe cannot be read again.
    if roster.is_file()
        && let Err(fault) = write(folder, roster)
    {
        say(format!("The site's settings are not up to date: {fault:#}"));
    }
}

fn write(folder: &Path, roster: &Path) -> Result<()> {
    let way = way_to(roster, folder)?;
    files::update(&folder.join(ROSTER), way.to_string_lossy().as_bytes())?;
    let copy = folder.join(COPY);
    let Some(SiteSettings { table, logo, about }) = in_roster(roster)? else {
        return if copy.exists() { Ok(fs::remove_dir_all(copy)?) } else { Ok(()) };
    };
    if let Some(logo) = &logo {
        files::update(&copy.join(logo.name), &logo.bytes)?;
    }
    if let Some(about) = &about {
        files::update(&copy.join(COPIED_ABOUT), about.markdown.as_bytes())?;
    }
    let (logo, about) = (logo.map(|it| it.name.into()), about.map(|_| COPIED_ABOUT.into()));
    let table = toml::to_string(&SiteTable { logo, about, ..table })?;
    files::update(&copy.join(COPIED_ROSTER), format!("[site]\n{table}").as_bytes())
}

/// A relative path, so that it holds when both are moved together.
fn way_to(file: &Path, folder: &Path) -> Result<PathBuf> {
    let from = folder.canonicalize()?;
    // The file itself may be a link, whose paths are relative to where the link is.
    let to = std::path::absolute(file)?.with_file_name("").canonicalize()?;
    let to = to.join(file.file_name().context("the roster has no name")?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = iter::repeat_n("..", from.components().count() - shared);
    Ok(PathBuf::from_iter(up).join(PathBuf::from_iter(to.components().skip(shared))))
}

/// The settings that a folder's note leads to, if it has one.
pub fn noted_in(folder: &Path) -> Result<Option<SiteSettings>> {
    let way = files::read_text(&folder.join(ROSTER)).ok();
    let roster = way.map(|way| folder.join(way.trim_end_matches('\n')));
    let copy = folder.join(COPY).join(COPIED_ROSTER);
    let found = roster.into_iter().chain([copy]).find(|file| file.is_file());
    found.map_or(Ok(None), |file| in_roster(&file))
}
