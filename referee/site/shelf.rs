//! Which files of a folder may be in its site, and what they are called there.

use std::path::{Component, Path, PathBuf};

use super::plan_files;
use crate::logs;

struct Shelf {
    /// Canonical, so that a link that leads out of it can be told.
    folder: PathBuf,
}

impl Shelf {
    fn new(folder: &Path) -> std::io::Result<Self> {
        Ok(Self { folder: folder.canonicalize()? })
    }

    /// The file of a log in the folder, or of a plan or its seals. Nothing else has a name here: no
    /// hidden file, no seed, and nothing that lies outside.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder.join(name).canonicalize().ok()?;
        let visible = |part| matches!(part, Component::Normal(part) if !part.as_encoded_bytes().starts_with(b"."));
        let inside = path.strip_prefix(&self.folder).ok()?.components().all(visible);
        let is_of_its_kind = match plan_files::has_such_a_name(name.as_ref()) {
            true => path.file_name() == Path::new(name).file_name(),
            false => logs::is_log_name(&path),
        };
        (inside && Path::new(name).components().all(visible) && is_of_its_kind && path.is_file())
            .then_some(path)
    }

    /// Each such file's name in the site, and where it lies.
    fn named(&self, is_wanted: fn(&Path) -> bool) -> impl Iterator<Item = (String, PathBuf)> {
        logs::find_named(&self.folder, is_wanted).flatten().filter_map(|path| {
            let parts = path.strip_prefix(&self.folder).ok()?.iter().map(|part| part.to_str());
            let name = parts.collect::<Option<Vec<_>>>()?.join("/");
            self.locate(&name).map(|path| (name, path))
        })
    }
}

/// One log, or all those of a folder, each with its name in a site.
pub fn named_logs(source: &Path) -> std::io::Result<Vec<(String, PathBuf)>> {
    if !source.is_file() {
        return Ok(Shelf::new(source)?.named(logs::is_log_name).collect());
    }
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let suffix = if logs::is_log_name(source) { "" } else { ".jsonl" };
    Ok(vec![(format!("{name}{suffix}"), source.into())])
}

/// The plans and seals of a folder, or those that one log needs, each with its name in a site.
pub fn named_plan_files(source: &Path) -> std::io::Result<Vec<(String, PathBuf)>> {
    if !source.is_file() {
        return Ok(Shelf::new(source)?.named(plan_files::has_such_a_name).collect());
    }
    let shelf = Shelf::new(source.parent().unwrap_or(source))?;
    let place = logs::read(source).ok().and_then(|file| gyoji_core::outline(&file)?.plan);
    let names = place.into_iter().flat_map(|place| plan_files::names_for(place.number));
    Ok(names.filter_map(|name| shelf.locate(&name).map(|path| (name, path))).collect())
}
