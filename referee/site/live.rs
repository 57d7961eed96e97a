//! The site as its folder is just now, for the server.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::Result;
use gyoji_core::Digest;
use gyoji_summary::read_shelves;

use super::{
    Surveyor, assets,
    contents::{CATALOGUE, Content, Site, SiteFile, catalogue},
};

pub struct LiveSite(Mutex<State>);

struct State {
    surveyor: Surveyor,
    /// With the time at which the last look at the folder began.
    site: Option<(Instant, Arc<Site>)>,
}

impl LiveSite {
    pub fn new(surveyor: Surveyor) -> Self {
        Self(State { surveyor, site: None }.into())
    }

    /// A site in which the file of this name is up to date. Requests that arrive together share one
    /// look at the folder, and one for a log that has not changed needs none.
    pub fn for_file(&self, name: &str) -> Result<Arc<Site>> {
        let asked = Instant::now();
        let State { surveyor, site } = &mut *self.0.lock().expect("no holder panics");
        if let Some((looked, site)) = site {
            let is_current = match site.files.get(name).map(|file| &file.content) {
                Some(Content::Log(log)) => surveyor.is_unchanged(log),
                Some(Content::PlanFile(file)) => surveyor.is_plan_file_unchanged(file),
                _ => *looked > asked,
            };
            if is_current {
                return Ok(site.clone());
            }
        }
        let (looked, survey) = (Instant::now(), surveyor.look()?);
        let same = site.take().map(|(_, site)| site).filter(|it| Arc::ptr_eq(&it.survey, &survey));
        let fresh = same.unwrap_or_else(|| with_samples(Site::new(survey)).into());
        *site = Some((looked, fresh.clone()));
        Ok(fresh)
    }
}

/// A folder that is nobody's publication also offers the sample games.
fn with_samples(mut site: Site) -> Site {
    if site.survey.settings.is_none() {
        let samples = read_shelves(assets::SAMPLES).expect("games.json is a list");
        let bytes = catalogue([&site.shelf].into_iter().chain(&samples));
        let file = SiteFile { version: Digest::of(&bytes), content: Content::List(bytes) };
        site.files.insert(CATALOGUE.into(), file);
    }
    site
}
