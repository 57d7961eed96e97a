//! The replay, as components.

mod canvas;
mod caption;
mod conduct;
mod graphs;
mod headline;
mod map;
mod page;
mod player;
mod reader;
mod replies;
mod scores;

use std::sync::Arc;

use gyoji_core::Replay;
use gyoji_skirmish::{Match, Story};
use gyoji_web_kit::replay::{Cursor, Host, Teller};
use leptos::prelude::*;
pub use reader::Reader;

use crate::playback::Playback;

impl Teller for Reader {
    type Game = Match;
    type Kept = Match;

    /// A seek plays on from the copy before it.
    fn keep(game: &Match) -> Option<Match> {
        Some(game.clone())
    }

    fn tell(replay: &mut Replay<Match>, stills: Vec<Match>) -> Option<Story> {
        Story::new(replay, stills)
    }
}

impl Cursor for Reader {
    type Story = Story;

    fn new(story: Arc<Story>, host: Host) -> Self {
        Self::open(Playback::new(story, host.setting().range), host)
    }

    fn page(self) -> AnyView {
        provide_context(self);
        view! { <page::Page /> }.into_any()
    }

    /// A match is published at its start and at its end, so there is no place to keep.
    fn update(self, _: Arc<Story>) -> bool {
        false
    }

    fn describe(self) -> String {
        self.peek(Playback::describe)
    }

    fn show(self, tick: Option<u32>, _: Option<u32>, seat: Option<u32>) {
        self.alter(|playback| playback.show(tick, seat));
    }
}
