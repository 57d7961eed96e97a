//! The log's `meta`: the publisher's own words, set apart from what was checked.

use gyoji_core::{AnsweredBy, Meta};
use leptos::prelude::*;

use crate::{
    parts::{self, item, list, note, paragraph, quoted, span, text},
    phrase, tr,
};

const NOTES_SHOWN_MAX: usize = 20;
const CHARACTERS_SHOWN_MAX: usize = 600;

pub fn panel(items: Vec<AnyView>) -> AnyView {
    if items.is_empty() {
        return text("");
    }
    let guide = tr!(
        "These are the publisher's own words. They are part of the log, but nothing checks that they are true."
    );
    parts::panel("panel", tr!("The publisher's notes"), guide, vec![list("notes", items)])
}

pub fn entries(scope: &str, meta: Option<&Meta>) -> Vec<AnyView> {
    let members = meta.into_iter().flat_map(|meta| meta.json().members());
    let members = members.filter(|(name, _)| *name != Meta::ANSWERED_BY).take(NOTES_SHOWN_MAX);
    let entry = |(name, value): (&str, gyoji_core::Json<'_>)| {
        let words =
            value.string().map_or_else(|| shortened(value.text()), |words| shortened(&words));
        item(
            "",
            vec![
                span("topic", vec![text(scope), quoted(&shortened(name))]),
                paragraph("words", vec![quoted(&words)]),
            ],
        )
    };
    members.map(entry).collect()
}

/// Who answered for one seat, over the whole game. `None` if no turn notes that.
pub fn answered_by(scope: &str, by: &AnsweredBy) -> Option<AnyView> {
    let names = |names: &[String]| quoted(&shortened(&names.join(&tr!(", "))));
    let topic = span("topic", vec![text(scope), text(tr!("who answered, by its provider's word"))]);
    let mut parts = vec![topic, paragraph("words", vec![names(&by.models)])];
    if !by.hosts.is_empty() {
        parts.push(paragraph("note", phrase!("hosted by {a}", [names(&by.hosts)])));
    }
    if by.has_changed() {
        parts.push(note(tr!(
            "The model changed in the course of this game, so ratings leave the game out."
        )));
    }
    (!by.models.is_empty()).then(|| item("", parts))
}

fn shortened(words: &str) -> String {
    match words.char_indices().nth(CHARACTERS_SHOWN_MAX) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.into(),
    }
}
