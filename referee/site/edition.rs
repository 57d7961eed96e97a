//! A static copy of the site, in a folder.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use gyoji_core::Digest;
use gyoji_summary::page::Page;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::{
    Surveyor, assets,
    contents::{Content, Site, SiteFile, version_of},
    mark::{MARK, Mark},
    replacing,
    survey::Survey,
};
use crate::{cache::Cache, clock, drafts, files, say::say, svg};

pub struct Edition {
    surveyor: Surveyor,
    out: PathBuf,
    force: bool,
    written: Cache<Written>,
    /// What the site was last brought up to date with.
    published: Option<Arc<Survey>>,
}

/// What is remembered of a file in the site.
#[derive(Clone, Serialize, Deserialize)]
struct Written {
    version: Digest,
    /// For a picture, the hash of its SVG, which often stays the same when its page changes.
    drawing: Option<Digest>,
}

/// The order of writing. A file comes after those that it leads to. New pages may lead to each
/// other, but no reader is led to them until the pages that were there before are rewritten.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// These come first, so that another plan is refused before any of its logs is written.
    PlanFiles,
    Release,
    EntryPoints,
    Logs,
    Pictures,
    NewPages,
    ChangedPages,
    /// The front page's script reads them.
    Lists,
    Front,
}

/// A file that may be out of date.
struct Job<'a> {
    name: &'a str,
    file: &'a SiteFile,
    path: PathBuf,
    /// Its hash and what it was made from, if it is as it was left.
    before: Option<(Digest, Written)>,
}

impl Edition {
    pub fn new(surveyor: Surveyor, out: &Path, force: bool) -> Result<Self> {
        let is_empty = !fs::read_dir(out)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| is_visible(&entry.file_name()));
        ensure!(
            is_empty || out.join(MARK).exists(),
            "{} holds other files: name a new or empty folder",
            out.display()
        );
        fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
        let (out, source) = (out.canonicalize()?, surveyor.source());
        // Or the only copy of the private parts would be replaced by one without them.
        ensure!(
            !source.path.starts_with(&out),
            "the logs lie within the site's folder: name another"
        );
        let cache = source.cache_path(Some(&out)).map(|path| path.with_extension("copies"));
        let (written, surveyor) =
            (cache.map(Cache::open).unwrap_or_default(), surveyor.with_cache(Some(&out)));
        Ok(Self { surveyor, out, force, written, published: None })
    }

    /// Brings the site up to date. Returns how many logs it shows.
    pub fn update(&mut self) -> Result<u32> {
        let survey = self.surveyor.look()?;
        let is_current = self.published.as_ref().is_some_and(|last| Arc::ptr_eq(last, &survey));
        let published = if is_current { Ok(()) } else { self.publish(survey.clone()) };
        self.written.save();
        published?;
        let shown = survey.logs.iter().filter(|log| log.shown.is_ok()).count();
        self.published = Some(survey);
        Ok(shown as u32)
    }

    fn publish(&mut self, survey: Arc<Survey>) -> Result<()> {
        let mut site = Site::without_pages(survey);
        let settings = site.survey.settings.as_ref();
        if !self.out.join(MARK).exists() && settings.is_none_or(|it| it.table.url.is_none()) {
            say(
                "The site has no `url`, so it has no sitemap, and shared links may show no picture. \
                 A roster's [site] table gives it one, and a title",
            );
        }
        self.sweep_drafts();
        let (mut mark, mark_path) = (Mark::read(&self.out), self.out.join(MARK));
        let sources = site.sources_version();
        let last = self.written.get(&mark_path).map(|(_, written)| written.version);
        let keeps_pages = last.is_some() && last == self.pages_version(sources, &mark);
        let removable = if keeps_pages {
            mark.files.clone()
        } else {
            site.add_pages();
            let removable = site.files.iter().filter(|(_, file)| {
                !matches!(
                    file.content,
                    Content::Log(_) | Content::PlanFile(_) | Content::Package(_)
                )
            });
            removable.map(|(name, _)| name.clone()).collect()
        };
        if let Some(name) = removable.iter().find(|name| mark.is_foreign(name)) {
            ensure!(
                self.force,
                "the site has your own {name}: move it, or add --force to replace it"
            );
        }
        mark.add(&removable)?;
        for jobs in self.jobs(&site).into_values() {
            let done = Vec::from_par_iter(jobs.par_iter().map(|job| job.run(&site, self.force)));
            for (job, (hash, written)) in
                jobs.iter().zip(&done).filter_map(|it| Some((it.0, it.1.as_ref().ok()?)))
            {
                self.written.put(&job.path, *hash, written.clone());
            }
            done.into_iter().try_for_each(|result| result.map(drop))?;
        }
        let is_current = |name: &str| {
            site.files.contains_key(name) || format!("{name}/") == assets::release_folder()
        };
        mark.remove_others(removable, is_current, clock::now())?;
        if !keeps_pages && let Some(version) = self.pages_version(sources, &mark) {
            self.written.put(
                &mark_path,
                files::hash(&mark_path)?,
                Written { version, drawing: None },
            );
        }
        Ok(())
    }

    /// Ties the pages that are in the folder to these sources. It is remembered as the version of the
    /// mark, which lists them. `None` if one of them is not as it was left.
    fn pages_version(&mut self, sources: Digest, mark: &Mark) -> Option<Digest> {
        let version = |name| Some(self.written.get(&self.out.join(name))?.1.version);
        Some(version_of(&(sources, mark.files.iter().map(version).collect::<Option<Vec<_>>>()?)))
    }

    fn jobs<'a>(&mut self, site: &'a Site) -> BTreeMap<Stage, Vec<Job<'a>>> {
        let mut stages = BTreeMap::<_, Vec<_>>::new();
        for (name, file) in &site.files {
            let path = self.out.join(name);
            let before = self.written.get(&path);
            if before.as_ref().is_none_or(|(_, written)| written.version != file.version) {
                let job = Job { name, file, path, before };
                stages.entry(job.stage()).or_default().push(job);
            }
        }
        stages
    }

    /// A folder whose files are all up to date is never written to, and so would keep its drafts.
    fn sweep_drafts(&self) {
        let is_ours = |entry: &DirEntry| {
            entry.file_type().is_dir() && (entry.depth() == 0 || is_visible(entry.file_name()))
        };
        for folder in WalkDir::new(&self.out).into_iter().filter_entry(is_ours).flatten() {
            drafts::sweep(folder.path());
        }
    }
}

impl Job<'_> {
    fn stage(&self) -> Stage {
        match &self.file.content {
            Content::PlanFile(_) => Stage::PlanFiles,
            Content::Package(_) if self.name.starts_with(&assets::release_folder()) => {
                Stage::Release
            }
            Content::Package(_) => Stage::EntryPoints,
            Content::Log(_) => Stage::Logs,
            Content::Logo(_) | Content::Picture(_) => Stage::Pictures,
            Content::Page(page) if matches!(**page, Page::Front(_)) => Stage::Front,
            Content::Page(_) if self.path.exists() => Stage::ChangedPages,
            Content::Page(_) => Stage::NewPages,
            Content::List(_) => Stage::Lists,
        }
    }

    /// Gives the file's hash. One that has not changed is left alone, so that a sync passes over it.
    fn run(&self, site: &Site, force: bool) -> Result<(Digest, Written)> {
        let Self { name, file: file @ SiteFile { version, content }, path, before } = self;
        let drawing = match content {
            Content::Picture(page) => Some(site.drawing(page)?),
            _ => None,
        };
        let written = Written {
            version: *version,
            drawing: drawing.as_ref().map(|it| Digest::of(it.as_bytes())),
        };
        let bytes = match (drawing, before) {
            (Some(_), Some((hash, old))) if old.drawing == written.drawing => {
                return Ok((*hash, written));
            }
            (Some(drawing), _) => svg::to_png(&drawing),
            (None, _) => site.make(file),
        };
        let bytes = bytes.with_context(|| format!("cannot publish {name}"))?;
        if !files::holds(path, &bytes) {
            if !force {
                replacing::check(name, content, path, &bytes)?;
            }
            match content {
                // Later runs hold the source to these copies, so they must last through a loss of power.
                Content::Log(_) | Content::PlanFile(_) => files::write(path, &bytes, true)?,
                _ => files::write_unsynced(path, &bytes)?,
            }
        }
        Ok((Digest::of(&bytes), written))
    }
}

fn is_visible(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".")
}
