//! The replay, as components.

mod backstage;
mod calendar;
mod caption;
mod cast;
mod count;
mod headline;
mod line;
mod moments;
mod opening;
mod page;
mod person;
mod place;
mod proposal;
mod reader;
mod ring;
mod speech;
mod thread;
mod viewpoints;
mod words;

use std::sync::Arc;

use gyoji_core::{Replay, Status};
use gyoji_scenario::{Play, Story};
use gyoji_web_kit::replay::{Cursor, Host, Teller};
use leptos::prelude::*;
pub use reader::Reader;

use crate::reading::Reading;

impl Teller for Reader {
    type Game = Play;
    type Kept = ();

    fn tell(replay: &mut Replay<Play>, _: Vec<()>) -> Option<Story> {
        Story::new(replay)
    }
}

impl Cursor for Reader {
    type Story = Story;

    fn new(story: Arc<Story>, host: Host) -> Self {
        Self::open(Reading::new(story, host.setting().range), host)
    }

    fn page(self) -> AnyView {
        provide_context(self);
        view! { <page::Page /> }.into_any()
    }

    fn update(self, story: Arc<Story>) -> bool {
        let (own, before) = (self.story(), self.describe());
        if own.header.key != story.header.key || own.header.setup != story.header.setup {
            return false;
        }
        self.alter(|reading| reading.update(story));
        if self.describe() != before {
            self.announce();
        }
        true
    }

    fn describe(self) -> String {
        self.reading.read_untracked().describe()
    }

    fn show(self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>) {
        let is_running =
            untrack(|| self.host.is_live() && self.host.verdict().status == Status::Incomplete);
        self.alter(|reading| reading.show(turn, step, seat, is_running));
    }
}
