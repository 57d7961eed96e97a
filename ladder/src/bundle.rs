//! A bot's files, read from what its author uploaded. Nothing is written until all of it is known
//! to be plain files, within their folder and within the limits.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{Cursor, Read, Write},
    os::unix::fs::OpenOptionsExt,
    path::Path,
};

use anyhow::{Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use gyoji_core::excerpt;
use tar::EntryType;

use crate::{games::Game, refusal::refusal};

pub const UPLOAD_BYTES_MAX: usize = 16 << 20;
const UNPACKED_BYTES_MAX: u64 = 64 << 20;
const ENTRIES_MAX: usize = 2000;
const PATH_BYTES_MAX: usize = 250;
const DEPTH_MAX: usize = 16;
const COMMAND_BYTES_MAX: usize = 1000;
/// Room for a tar's headers.
const TAR_BYTES_MAX: u64 = UNPACKED_BYTES_MAX + 4096 * ENTRIES_MAX as u64;
const TOO_LARGE: &str = "it holds more than 64 MiB when unpacked";

#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    entries: usize,
    bytes: u64,
}

enum EntryKind {
    File,
    Folder,
    Other,
}

impl Bundle {
    /// `file` is the upload's name, whose ending says whether it is an archive.
    pub fn read(file: &str, bytes: &[u8], command: &[String]) -> Result<Self> {
        let (mut bundle, name) = (Self::default(), file.to_ascii_lowercase());
        let read = if name.ends_with(".zip") {
            bundle.read_zip(bytes)
        } else if name.ends_with(".tar.gz") || name.ends_with(".tgz") {
            bundle.read_tar(MultiGzDecoder::new(bytes))
        } else if name.ends_with(".tar") {
            bundle.read_tar(bytes)
        } else {
            bundle.add(file, EntryKind::File, bytes.len() as u64, bytes)
        };
        read.and_then(|()| bundle.check()).map_err(|fault| {
            refusal!(UNPROCESSABLE_ENTITY, "{} is refused: {fault}", excerpt(file))
        })?;
        bundle.leave_wrapper(command);
        Ok(bundle)
    }

    fn read_zip(&mut self, bytes: &[u8]) -> Result<()> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let kind = match (entry.is_dir(), entry.is_symlink()) {
                (_, true) => EntryKind::Other,
                (true, _) => EntryKind::Folder,
                _ => EntryKind::File,
            };
            self.add(&String::from(entry.name()?), kind, entry.size(), entry)?;
        }
        Ok(())
    }

    fn read_tar(&mut self, bytes: impl Read) -> Result<()> {
        let mut archive = tar::Archive::new(bytes.take(TAR_BYTES_MAX));
        let read = archive.entries()?.try_for_each(|entry| {
            let entry = entry?;
            let kind = match entry.header().entry_type() {
                EntryType::Regular => EntryKind::File,
                // `git archive` begins with such a header.
                EntryType::Directory | EntryType::XGlobalHeader => EntryKind::Folder,
                _ => EntryKind::Other,
            };
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            self.add(&path, kind, entry.size(), entry)
        });
        ensure!(archive.into_inner().limit() > 0, TOO_LARGE);
        read
    }

    fn add(&mut self, path: &str, kind: EntryKind, size: u64, content: impl Read) -> Result<()> {
        self.entries += 1;
        ensure!(self.entries <= ENTRIES_MAX, "it has more than {ENTRIES_MAX} files and folders");
        let (shown, separators) = (excerpt(path), ['/', '\\']);
        ensure!(
            path.len() <= PATH_BYTES_MAX,
            "the path {shown} has more than {PATH_BYTES_MAX} bytes"
        );
        let parts = Vec::from_iter(path.split(separators).filter(|part| !["", "."].contains(part)));
        ensure!(
            !path.starts_with(separators) && !parts.contains(&".."),
            "the path {shown} leads out of the bot's folder"
        );
        ensure!(parts.len() <= DEPTH_MAX, "{shown} is more than {DEPTH_MAX} folders deep");
        ensure!(!path.contains(char::is_control), "the path {shown} has a control character");
        let room = UNPACKED_BYTES_MAX - self.bytes;
        ensure!(size <= room, TOO_LARGE);
        match kind {
            EntryKind::Folder => return Ok(()),
            EntryKind::Other => {
                bail!("{shown} is a link or a device, and only plain files are taken")
            }
            EntryKind::File => ensure!(!parts.is_empty(), "a file has no name"),
        }
        // The size that an archive states need not be true.
        let mut bytes = Vec::new();
        self.bytes += content.take(room + 1).read_to_end(&mut bytes)? as u64;
        ensure!(self.bytes <= UNPACKED_BYTES_MAX, TOO_LARGE);
        // No shell can run a script with the line ends of Windows.
        if path.ends_with(".sh") {
            bytes.retain(|&byte| byte != b'\r');
        }
        let is_of_macos =
            |part: &&str| ["__MACOSX", ".DS_Store"].contains(part) || part.starts_with("._");
        if !parts.iter().any(is_of_macos) {
            ensure!(self.files.insert(parts.join("/"), bytes).is_none(), "it has {shown} twice");
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        ensure!(self.files.values().any(|bytes| !bytes.is_empty()), "it is empty");
        for path in self.files.keys() {
            let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            if let Some(both) = folders.find(|&folder| self.files.contains_key(folder)) {
                bail!("{} is both a file and a folder", excerpt(both));
            }
        }
        Ok(())
    }

    /// An archive of a folder is taken as that folder's contents, unless the command names it.
    fn leave_wrapper(&mut self, command: &[String]) {
        let Some((folder, _)) = self.files.keys().next().and_then(|it| it.split_once('/')) else {
            return;
        };
        let prefix = format!("{folder}/");
        let names_it = |word: &String| {
            let word = word.trim_start_matches("./");
            word.starts_with(&prefix)
                || word.split('.').next() == Some(folder)
                    && command.contains(&"-m".into())
                    && !self.files.contains_key(&format!("{prefix}{word}"))
        };
        if self.files.keys().all(|path| path.starts_with(&prefix)) && !command.iter().any(names_it)
        {
            let files = std::mem::take(&mut self.files).into_iter();
            self.files = files.map(|(path, bytes)| (path[prefix.len()..].into(), bytes)).collect();
        }
    }

    /// For a lone script, or for `bot.py` or `main.py` among other files.
    pub fn usual_command(&self, game: Game) -> Result<Vec<String>> {
        let lone = self.files.first_key_value().filter(|_| self.files.len() == 1);
        let usual = || {
            ["bot.py", "main.py"]
                .into_iter()
                .find_map(|it| self.files.iter().find(|(path, _)| path.eq_ignore_ascii_case(it)))
        };
        let runner = |(path, source): (&String, &Vec<u8>)| {
            let runner = match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
                "py" if game.rules().is_real_time() && imports_sdk(source) => {
                    "python3 -m gyoji run"
                }
                "py" => "python3",
                "js" | "mjs" => "node",
                _ => return None,
            };
            Some(runner.split(' ').map(String::from).chain([format!("./{path}")]).collect())
        };
        lone.or_else(usual).and_then(runner).ok_or_else(|| {
            refusal!(
                UNPROCESSABLE_ENTITY,
                "this bot needs a start command, such as `python3 src/bot.py`"
            )
        })
    }

    /// Those of its files that are words of the command.
    pub fn named_by<'a>(&self, command: &'a [String]) -> Vec<&'a str> {
        let paths =
            command.iter().map(|word| word.trim_start_matches("/bot/").trim_start_matches("./"));
        paths.filter(|&path| self.files.contains_key(path)).collect()
    }

    /// Every file may be run, since an archive made on Windows cannot say which should.
    pub fn unpack(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.with_file_name(""))?;
            File::options()
                .write(true)
                .create_new(true)
                .mode(0o700)
                .open(path)?
                .write_all(bytes)?;
        }
        Ok(())
    }
}

fn imports_sdk(source: &[u8]) -> bool {
    let source = String::from_utf8_lossy(source);
    source.trim_start_matches('\u{feff}').split(['\n', '\r']).any(|line| {
        let mut words = line.split([' ', '\t', '.', ',', ';']).filter(|word| !word.is_empty());
        matches!(
            (words.next(), words.next()),
            (Some("from" | "import"), Some("gyoji" | "openwar3"))
        )
    })
}

/// Splits a start command as a shell would. A blank one has no words.
pub fn words_of(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(command.trim());
    words.filter(|_| command.len() <= COMMAND_BYTES_MAX && !command.contains('\0')).ok_or_else(
        || {
            refusal!(
                UNPROCESSABLE_ENTITY,
                "a start command has up to {COMMAND_BYTES_MAX} bytes, and closes its quotes"
            )
        },
    )
}
