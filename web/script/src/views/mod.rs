//! The replay, as components.

mod backstage;
mod caption;
mod eyes;
mod headline;
mod moves;
mod page;
mod reader;
mod source;

use std::sync::Arc;

use gyoji_core::Game;
use gyoji_script::ScriptGame;
use gyoji_web_kit::replay::{Cursor, Host, Prepared};
use js_sys::Function;
use leptos::prelude::*;
pub use reader::Reader;
use reader::Story;

/// From what a worker has reported. `ask` passes a request on to that worker.
pub fn prepared(verdict: String, outline: Option<String>, ask: Function) -> Prepared<Reader> {
    Prepared::from_verdict(verdict.clone(), move || {
        let outline = outline.map(|json| serde_json::from_str(&json).expect("the worker wrote it"));
        let verdict =
            crate::verdict::read(&verdict, ScriptGame::NAME).expect("the worker wrote it");
        (outline.map(|outline| Arc::new(Story { outline, ask })), Arc::new(verdict))
    })
}

impl Cursor for Reader {
    type Story = Story;

    fn new(story: Arc<Story>, host: Host) -> Self {
        Self::open(story, host)
    }

    fn page(self) -> AnyView {
        provide_context(self);
        view! { <page::Page /> }.into_any()
    }

    fn update(self, story: Arc<Story>) -> bool {
        let (own, before) = (self.story.get_untracked(), self.describe());
        if own.outline.header != story.outline.header {
            return false;
        }
        self.alter(|place| place.grow(story.outline.turns));
        self.story.set(story);
        if self.describe() != before {
            self.host.announce(&self.describe());
        }
        true
    }

    fn describe(self) -> String {
        self.place.get_untracked().describe()
    }

    fn show(self, turn: Option<u32>, _: Option<u32>, seat: Option<u32>) {
        self.alter(|place| place.show(turn, seat));
    }
}
