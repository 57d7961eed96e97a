//! The log's `meta`: the publisher's own words, set apart from what was checked.

use gyoji_core::{AnsweredBy, Json, Meta};
use leptos::prelude::*;

use crate::{Panel, Quoted, phrase, tr};

const NOTES_SHOWN_MAX: usize = 20;
const CHARACTERS_SHOWN_MAX: usize = 600;

pub struct Note {
    /// What it is about, as in "Seat 2, ".
    scope: String,
    name: String,
    words: String,
    hosts: Option<String>,
    has_changed: bool,
}

impl Note {
    /// One for each member.
    pub fn all_of(scope: &str, meta: Option<&Meta>) -> Vec<Self> {
        let members = meta.into_iter().flat_map(|meta| meta.json().members());
        let words = |value: Json<'_>| value.string().unwrap_or_else(|| value.text().into());
        Self::of_members(scope, members.map(|(name, value)| (name, words(value))))
    }

    /// The same, given each member's name and its words.
    pub fn of_members<'a>(
        scope: &str,
        members: impl Iterator<Item = (&'a str, String)>,
    ) -> Vec<Self> {
        let note = |(name, words): (&str, String)| Self {
            scope: scope.into(),
            name: shortened(name),
            words: shortened(&words),
            hosts: None,
            has_changed: false,
        };
        members
            .filter(|(name, _)| *name != Meta::ANSWERED_BY)
            .take(NOTES_SHOWN_MAX)
            .map(note)
            .collect()
    }

    /// Who answered for one seat, over the whole game. `None` if no turn notes that.
    pub fn answered_by(scope: &str, by: &AnsweredBy) -> Option<Self> {
        let listed =
            |names: &[String]| (!names.is_empty()).then(|| shortened(&names.join(&tr!(", "))));
        Some(Self {
            scope: scope.into(),
            name: tr!("who answered, by its provider's word"),
            words: listed(&by.models)?,
            hosts: listed(&by.hosts),
            has_changed: by.has_changed(),
        })
    }
}

fn shortened(words: &str) -> String {
    match words.char_indices().nth(CHARACTERS_SHOWN_MAX) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.into(),
    }
}

#[component]
pub fn Notes(notes: Vec<Note>) -> impl IntoView {
    let guide = tr!(
        "These are the publisher's own words. They are part of the log, but nothing checks that they are true."
    );
    (!notes.is_empty()).then(|| {
        view! {
            <Panel title=tr!("The publisher's notes") guide>
                <ul class="notes">{notes.into_iter().map(|note| view! { <NoteItem note /> }).collect_view()}</ul>
            </Panel>
        }
    })
}

#[component]
fn NoteItem(note: Note) -> impl IntoView {
    let hosts = note.hosts.map(|words| {
        view! { <p class="note">{phrase!("hosted by {a}", [view! { <Quoted words /> }])}</p> }
    });
    let change = note.has_changed.then(|| {
        view! { <p class="note">{tr!("The model changed in the course of this game, so ratings leave the game out.")}</p> }
    });
    view! {
        <li>
            <span class="topic">{note.scope}<Quoted words=note.name /></span>
            <p class="words"><Quoted words=note.words /></p>
            {hosts}
            {change}
        </li>
    }
}
