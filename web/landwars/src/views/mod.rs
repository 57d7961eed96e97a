//! The components, and what the loader calls.

mod attitudes;
mod caption;
mod controls;
mod cursor;
mod dice;
mod gate;
mod headline;
mod map;
mod moments;
mod notes;
mod page;
mod provenance;
mod seat_grid;
mod standings;
mod strategies;
mod talk;
mod territory;
mod testimony;
mod thread;

use std::sync::Arc;

use gyoji_core::Replay;
use gyoji_landwars::{LandWars, Seat, Story};
use gyoji_web_kit::replay::{self, Host};
use leptos::prelude::*;

use crate::timeline::Moment;
use cursor::Cursor;
use page::Page;

impl replay::Teller for Cursor {
    type Game = LandWars;
    type Kept = ();

    fn tell(replay: &mut Replay<LandWars>, _: Vec<()>) -> Option<Story> {
        Story::new(replay)
    }
}

impl replay::Cursor for Cursor {
    type Story = Story;

    fn new(story: Arc<Story>, host: Host) -> Self {
        Self::start(story, host)
    }

    fn page(self) -> AnyView {
        view! { <Page cursor=self /> }.into_any()
    }

    fn update(self, story: Arc<Story>) -> bool {
        self.follow(story)
    }

    fn describe(self) -> String {
        self.as_json()
    }

    fn show(self, turn: Option<u32>, battle: Option<u32>, seat: Option<u32>) {
        let moment = turn.map(|turn| Moment::new(turn as usize, battle.map(|it| it as usize)));
        self.obey(moment, seat.and_then(|seat| Seat::new(seat.into())));
    }
}

gyoji_web_kit::export_replay!(Cursor);
