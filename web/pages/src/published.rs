//! What a published page carries within it, and what it is called.

use gyoji_core::{Status, inert};
use gyoji_summary::{
    Settings,
    page::{Card, Page, Remark},
};
use gyoji_web_kit::tr;
use serde::{Deserialize, Serialize};

use crate::words::{self, name_of, plainly, say};

/// The data that a page was drawn from. With it the script can draw the page in another language
/// before anything is checked. All of it is the publisher's word.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Published {
    /// The way from the page to the site's root.
    pub root: String,
    pub settings: Settings,
    pub page: Page,
}

pub fn site_title(settings: &Settings) -> String {
    if settings.title.is_empty() { tr!("The games") } else { inert(&settings.title) }
}

/// A page's title and description, as plain text. They give no ending away.
pub fn describe(settings: &Settings, page: &Page) -> (String, String) {
    let site = site_title(settings);
    let of_site = settings.description.as_deref().map(inert);
    let of_site = of_site
        .unwrap_or_else(|| tr!("Games between AIs, which your browser can replay and check."));
    let (title, description) = match page {
        Page::Front(_) => return (site, of_site),
        Page::Archive(archive) => {
            (tr!("Games {0} to {1}", archive.span.games[0], archive.span.games[1]), of_site)
        }
        Page::Game(page) => (game_title(&page.card), outcome(&page.card)),
        Page::Player(page) => {
            let name = inert(&page.name);
            let about = tr!(
                "The record, rating, rivals and words of {0}, over {1 game}.",
                name,
                page.games.total
            );
            (name, about)
        }
        Page::About => (tr!("About this site"), of_site),
    };
    (format!("{title} · {site}"), description)
}

pub(crate) fn game_title(card: &Card) -> String {
    let name = name_of(&card.link);
    let title = card.script.as_ref().map(words::script).or_else(|| card.title.clone());
    title.map_or_else(|| name.clone(), |title| tr!("{0}: {1}", name, title))
}

/// How a game ended or stands, in a sentence that gives no secret away.
pub(crate) fn outcome(card: &Card) -> String {
    match (&card.result, card.status, &card.problem) {
        (Some(result), ..) => plainly(result, &card.seats),
        (_, None, _) => tr!("Held back for now, so that no player can gain by looking."),
        (_, Some(Status::Verified), _) => tr!("Open it to see how it ends."),
        (_, _, Some(reason)) if card.remark == Some(Remark::Aborted) => {
            tr!("Aborted. {0}", say(reason))
        }
        (_, _, Some(problem)) => say(problem),
        (_, Some(Status::Incomplete), _) => tr!("No ending yet."),
        (_, Some(status), _) => words::status(status),
    }
}
