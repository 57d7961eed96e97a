//! The files of a site, each of which is made only when it is wanted.

use std::{collections::BTreeMap, fs, sync::Arc, time::SystemTime};

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Digest, HELD_BACK};
use gyoji_summary::{Address, Entry, Next, Overview, Settings, Shelf, Time, page::Page};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use serde::Serialize;

use super::{
    assets,
    document::{self, picture_of},
    examine::{self, Outcome},
    feed, plan_files,
    secrecy::public_part,
    survey::{Log, SourceFile, Survey},
};
use crate::{logs, site_settings::SiteSettings, svg, timetable::Due};

pub const CATALOGUE: &str = "games.json";
const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Site {
    pub survey: Arc<Survey>,
    pub shelf: Shelf,
    settings: Settings,
    /// By their paths in the site.
    pub files: BTreeMap<String, SiteFile>,
}

pub struct SiteFile {
    /// It changes whenever this build of the command would make other bytes.
    pub version: Digest,
    pub content: Content,
}

pub enum Content {
    PlanFile(SourceFile),
    Package(&'static [u8]),
    Log(Log),
    Logo(Vec<u8>),
    Picture(Arc<Page>),
    Page(Arc<Page>),
    /// A list of the site's games or pages.
    List(Vec<u8>),
}

impl Site {
    pub fn new(survey: Arc<Survey>) -> Self {
        let mut site = Self::without_pages(survey);
        site.add_pages();
        site
    }

    /// Quick, since only pages, their pictures and the lists need the games to be rated.
    pub fn without_pages(survey: Arc<Survey>) -> Self {
        let (settings, mut files) = (settings_of(&survey), BTreeMap::new());
        let shelf = shelf_of(&survey, &settings);
        let mut add =
            |name: String, version, content| files.insert(name, SiteFile { version, content });
        for (name, bytes) in assets::package() {
            add(name, version_of(&()), Content::Package(bytes));
        }
        for file in &survey.plan_files {
            add(format!("logs/{}", file.name), file.hash, Content::PlanFile(file.clone()));
        }
        for log @ Log { file, shown } in &survey.logs {
            // The version is a served file's tag, so that of a held-back log must not follow its game.
            let shown = shown.as_ref().ok().map(|shown| (file.hash, shown.is_whole));
            let version =
                version_of(&(shown, file.path.extension().map(|it| it.to_string_lossy())));
            add(format!("logs/{}", file.name), version, Content::Log(log.clone()));
        }
        if let Some(logo) = survey.settings.as_ref().and_then(|it| it.logo.as_ref()) {
            add(logo.name.into(), Digest::of(&logo.bytes), Content::Logo(logo.bytes.clone()));
        }
        Self { survey, shelf, settings, files }
    }

    /// Of a site without pages: it changes with anything that they would be made from.
    pub fn sources_version(&self) -> Digest {
        let files = Vec::from_iter(self.files.iter().map(|(name, file)| (name, file.version)));
        version_of(&(&self.shelf, files, self.about_for(&Page::About)))
    }

    pub fn add_pages(&mut self) {
        let shown = self.survey.logs.iter().filter_map(|log| Some((log, log.shown.as_ref().ok()?)));
        let shown = BTreeMap::from_iter(shown.map(|it| (address_of(&it.0.file), it)));
        let record_of = |entry: &Entry| Some(&shown.get(&entry.log)?.1.record);
        let overview = Overview::new(&self.shelf, record_of, self.survey.at_hand.plans());
        let mut addresses = overview.addresses();
        addresses.extend(self.settings.about.as_ref().map(|_| Address::About));
        let pages = Vec::from_iter(addresses.iter().filter_map(|address| overview.page(address)));
        // A game between built-in bots has no date of its own.
        let written = |log: &str| {
            Some(time_of(fs::metadata(&shown.get(log)?.0.file.path).ok()?.modified().ok()?))
        };
        let lists = [
            (CATALOGUE, Some(catalogue([&self.shelf]))),
            (feed::FEED, Some(feed::atom(&self.settings, overview.results(), written).into())),
            (feed::SITEMAP, feed::sitemap(&self.settings, &addresses).map(Into::into)),
            // Without it, GitHub Pages leaves out any file whose name begins with `_`.
            (".nojekyll", Some(Vec::new())),
        ];
        let lists = lists.into_iter().filter_map(|(name, bytes)| {
            let (version, content) = (Digest::of(bytes.as_ref()?), Content::List(bytes?));
            Some((name.into(), SiteFile { version, content }))
        });
        let files =
            Vec::from_par_iter(pages.into_par_iter().flat_map_iter(|page| self.files_of(page)));
        self.files.extend(files.into_iter().chain(lists));
    }

    /// A page, and its picture if it has one of its own.
    fn files_of(&self, page: Page) -> impl Iterator<Item = (String, SiteFile)> + use<> {
        let (address, page) = (page.address(), Arc::new(page));
        let settings = Settings {
            next: self.settings.next.filter(|_| address == Address::Front),
            ..self.settings.clone()
        };
        let version = version_of(&(&page, settings, self.about_for(&page)));
        let picture = picture_of(&address).map(|name| (name, Content::Picture(page.clone())));
        let files = picture.into_iter().chain([(address.path(), Content::Page(page))]);
        files.map(move |(name, content)| (name, SiteFile { version, content }))
    }

    fn about_for(&self, page: &Page) -> &str {
        let about = self.survey.settings.as_ref().and_then(|settings| settings.about.as_ref());
        about.filter(|_| *page == Page::About).map_or("", |about| &about.html)
    }

    /// The SVG that a page's picture is drawn from.
    pub fn drawing(&self, page: &Page) -> Result<String> {
        gyoji_web_pages::preview(&self.settings, page).context("the page has no picture")
    }

    pub fn make(&self, file: &SiteFile) -> Result<Vec<u8>> {
        match &file.content {
            Content::PlanFile(file) => plan_files::read(&file.path).map_err(|fault| anyhow!(fault)),
            Content::Package(bytes) => Ok(bytes.to_vec()),
            Content::Log(log) => self.copy_of(log).map_err(|fault| anyhow!(fault)),
            Content::Logo(bytes) | Content::List(bytes) => Ok(bytes.clone()),
            Content::Picture(page) => svg::to_png(&self.drawing(page)?),
            Content::Page(page) => {
                Ok(document::html(&self.settings, page, self.about_for(page), file.version).into())
            }
        }
    }

    fn copy_of(
        &self,
        Log { file: SourceFile { path, hash, .. }, shown }: &Log,
    ) -> Result<Vec<u8>, String> {
        let placeholder = || Ok(logs::pack(path, HELD_BACK));
        let Ok(shown) = shown else { return placeholder() };
        let file = logs::read(path)?;
        if Digest::of(&file) == *hash {
            return if shown.is_whole { Ok(file) } else { public_part(path, file) };
        }
        // The game has moved on since the survey, so nothing that was found then can be relied on.
        match examine::read(path, self.survey.secrecy)?.outcome {
            Outcome::Shown(release) => Ok(release.bytes),
            Outcome::Held(_) => placeholder(),
            Outcome::LeftOut(why) => Err(why),
        }
    }
}

/// The bytes of a `games.json`.
pub fn catalogue<'a>(shelves: impl IntoIterator<Item = &'a Shelf>) -> Vec<u8> {
    format!("{:#}\n", serde_json::json!(Vec::from_iter(shelves))).into()
}

pub fn version_of(inputs: &impl Serialize) -> Digest {
    Digest::of(&serde_json::to_vec(inputs).expect("a page's data is plain"))
}

fn address_of(file: &SourceFile) -> String {
    format!("logs/{}", utf8_percent_encode(&file.name, ESCAPED_IN_PATH))
}

fn time_of(time: SystemTime) -> Time {
    Time(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() as i64)
}

fn settings_of(survey: &Survey) -> Settings {
    let SiteSettings { table, logo, about } = survey.settings.clone().unwrap_or_default();
    Settings {
        title: table.title.unwrap_or_default(),
        description: table.description,
        url: table.url,
        logo: logo.map(|logo| logo.name.into()),
        language: table.language.map(|language| language.tag().into()),
        about: about.map(|_| Address::About.path()),
        feed: Some(feed::FEED.into()),
        next: survey.due.map(|due| match due {
            Due::Turn(time) => Next::Turn(time_of(time)),
            Due::Game(time) => Next::Game(time_of(time)),
        }),
    }
}

/// It carries no verdict: the reader's browser works those out.
fn shelf_of(survey: &Survey, settings: &Settings) -> Shelf {
    let mut shelf = Shelf {
        title: "Games".into(),
        verify: true,
        site: Some(settings.clone()),
        plans: survey.plans().map(address_of).collect(),
        aborted: survey.aborts.clone(),
        ..Shelf::default()
    };
    for Log { file, shown } in &survey.logs {
        let entry = Entry { log: address_of(file), title: file.name.clone(), ..Entry::default() };
        match shown {
            Ok(shown) => shelf.games.push(Entry { hash: shown.hash, ..entry }),
            Err(_) => shelf.held_back.push(entry),
        }
    }
    shelf.name_pages();
    shelf
}
