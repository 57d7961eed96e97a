//! The page of many logs that the reader brings at once.

use std::sync::Arc;

use gyoji_core::inert;
use gyoji_web_kit::{panel::Source, tr};
use leptos::prelude::*;

use crate::{
    Site,
    catalogue::{Entry, Shelf},
    season,
    survey::Survey,
};

#[derive(Clone, PartialEq)]
pub struct Folder {
    /// `None` for files that were chosen one by one.
    pub name: Option<String>,
    pub logs: Arc<[Source]>,
}

impl Folder {
    pub fn key(&self) -> &str {
        self.logs.first().map_or("", |log| &log.src)
    }

    pub fn name_of(&self, src: &str) -> Option<String> {
        self.logs.iter().find(|log| log.src == src).map(|log| log.name.clone())
    }
}

pub fn page(site: Site, folder: &Folder, survey: Survey) -> AnyView {
    let title = folder.name.clone().unwrap_or_else(|| tr!("Your files"));
    crate::set_title(&inert(&title));
    if folder.logs.is_empty() {
        return view! {
            <div class="shelf">
                <header>
                    <p class="kicker">{inert(&title)}</p>
                    <h1>{tr!("There is no log in this folder")}</h1>
                    <p class="deck">{tr!("A log's name ends in .jsonl or .jsonl.gz.")}</p>
                </header>
            </div>
        }
        .into_any();
    }
    let entry = |log: &Source| Entry { log: log.src.clone(), title: log.name.clone(), note: None };
    let games = folder.logs.iter().map(entry).collect();
    let shelf = Shelf { title, verify: true, games, held_back: Vec::new() };
    survey.replace(vec![shelf.games.clone()]);
    season::page(site, shelf, survey, true)
}
