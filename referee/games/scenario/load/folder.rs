//! Finding a scenario's files. A package is a stranger's, so it may name nothing outside its folder.

use std::{
    fs::{self, File},
    io::Read,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    finding::{Finding, Place, did_you_mean, quote},
    yaml::{self, Node},
};

pub const MANIFEST: &str = "package.yaml";
/// Of all the files of one scenario.
const BYTES_MAX: u64 = 2 << 20;

pub struct Folder {
    root: PathBuf,
    bytes_left: u64,
}

pub enum Named {
    Package,
    Scenario,
    /// A scenario, with a manifest at the folder's root.
    Member,
    /// The YAML of a board that the command carries. It names no other file.
    Shipped(&'static str),
}

fn parent(path: &Path) -> PathBuf {
    match path.components().next_back() {
        Some(Component::Normal(_)) => path.parent().unwrap_or(path).into(),
        _ => path.join(".."),
    }
}

fn real(path: &Path) -> std::io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize()
}

impl Folder {
    pub fn at(root: PathBuf) -> Self {
        Self { root, bytes_left: BYTES_MAX }
    }

    /// The folder against which the names in the file, or package, at `path` are read.
    pub fn of(path: &Path) -> Result<(Self, Named)> {
        let name = path.display();
        let found = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        if found.is_dir() {
            let has_manifest = path.join(MANIFEST).is_symlink() || path.join(MANIFEST).exists();
            ensure!(has_manifest, "{name} has no {MANIFEST}: name a scenario's file or a package");
            return Ok((Self::at(path.into()), Named::Package));
        }
        ensure!(found.is_file(), "{name} is not a plain file");
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) {
            return Ok((Self::at(parent(path)), Named::Package));
        }
        let own = parent(path);
        let is_shelved = real(&own).is_ok_and(|folder| folder.ends_with("scenarios"));
        let above = std::iter::successors(Some(own.clone()), |folder| Some(parent(folder)));
        for (height, root) in above.take(4).enumerate() {
            let is_package = root.join(MANIFEST).is_file();
            if is_package && ((is_shelved && height == 1) || Self::at(root.clone()).enters(path)) {
                return Ok((Self::at(root), Named::Member));
            }
        }
        let root = if is_shelved && !own.join("characters").is_dir() { parent(&own) } else { own };
        Ok((Self::at(root), Named::Scenario))
    }

    fn enters(mut self, path: &Path) -> bool {
        let entry = self.manifest().ok().and_then(|manifest| {
            real(&self.root.join(manifest.get("entry")?.text()?.replace('\\', "/"))).ok()
        });
        entry.is_some() && entry == real(path).ok()
    }

    pub fn manifest(&mut self) -> Result<Node, Finding> {
        self.open(MANIFEST, &Place { file: self.root.join(MANIFEST).into(), line: 1 })
    }

    /// Reads the file that is named at `place`.
    pub fn open(&mut self, name: &str, place: &Place) -> Result<Node, Finding> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let path = self.root.join(&relative);
        let leaves = || {
            let message = format!("{} leads out of the package's folder", quote(name));
            place.error(message, "put the file itself in the folder, and give its path from there")
        };
        let depth = relative.components().try_fold(0_usize, |depth, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            _ => None,
        });
        depth.ok_or_else(leaves)?;
        match real(&path) {
            Ok(target) if !real(&self.root).is_ok_and(|root| target.starts_with(root)) => {
                Err(leaves())
            }
            Ok(target) if target.is_file() => self.read(&path),
            _ => Err(place.error(format!("there is no file {}", quote(name)), self.mend(&path))),
        }
    }

    fn mend(&self, missing: &Path) -> String {
        let folder = real(&parent(missing)).ok();
        let inside = folder.filter(|it| real(&self.root).is_ok_and(|root| it.starts_with(root)));
        let entries = inside.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let (names, typed) = (Vec::from_iter(names), missing.file_name().unwrap_or_default());
        let stem = |name| Path::new(name).file_stem().and_then(|stem| stem.to_str());
        let stems = names.iter().filter_map(|name| stem(name.as_ref()));
        let typed = stem(typed).unwrap_or_default();
        match did_you_mean(typed, stems.clone()) {
            _ if stems.clone().any(|stem| stem == typed) => "check how the file's name ends".into(),
            Some(question) => question,
            None => format!("write {}", missing.display()),
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<Node, Finding> {
        let (start, mut bytes) = (Place { file: path.into(), line: 1 }, Vec::new());
        File::open(path)
            .and_then(|file| file.take(self.bytes_left + 1).read_to_end(&mut bytes))
            .map_err(|error| start.error(format!("cannot be read: {error}"), "check its rights"))?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or_else(|| {
            start.error("the scenario's files come to over 2 MiB", "make them shorter")
        })?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Place { line, ..start.clone() }.error("this is not UTF-8", "save the file as UTF-8")
        })?;
        yaml::parse(text.trim_start_matches('\u{feff}'), &start.file)
    }
}
