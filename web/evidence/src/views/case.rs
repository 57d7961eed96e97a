//! What the parts of the panel share: the evidence, its players' names, and the way to a moment.

use std::ops::Deref;

use gyoji_core::inert;
use gyoji_landwars::Seat;
use gyoji_web_kit::{
    FigureSource, Name, Player, isolated,
    mount::{Brief, Site, Visit},
    tr,
};
use js_sys::Array;
use leptos::prelude::*;

use crate::dossier::{Day, Outline};

#[derive(Clone, Copy)]
pub struct Case {
    outline: StoredValue<Outline>,
    days: StoredValue<Array, LocalStorage>,
    brief: StoredValue<Brief>,
    site: Site,
}

impl Case {
    pub fn new(outline: Outline, days: Array, brief: StoredValue<Brief>) -> Self {
        Self {
            outline: StoredValue::new(outline),
            days: StoredValue::new_local(days),
            brief,
            site: Site::get(),
        }
    }

    pub fn outline(self) -> impl Deref<Target = Outline> {
        self.outline.read_value()
    }

    pub fn day(self, game: usize) -> Day {
        let json = self.days.read_value().get(game as u32).as_string().unwrap_or_default();
        serde_json::from_str(&json).expect("the worker wrote it")
    }

    pub fn games(self) -> Vec<usize> {
        (0..self.outline().games.len()).collect()
    }

    /// In a season a player has no one seat. In a single game, the players are in seat order.
    pub fn is_season(self) -> bool {
        self.outline().games.len() > 1
    }

    pub fn player(self, index: usize) -> AnyView {
        let name = self.outline().players[index].label.clone();
        match self.is_season() {
            true => view! { <span class="player"><Name name /></span> }.into_any(),
            false => view! { <Player seat=index name /> }.into_any(),
        }
    }

    pub fn seated(self, game: usize, seat: Seat) -> AnyView {
        let outline = self.outline();
        let name = outline.players[outline.games[game].seats[seat]].label.clone();
        view! { <Player seat=seat.index() name /> }.into_any()
    }

    /// For a label, where no markup can set it apart.
    pub fn name(self, index: usize) -> String {
        isolated(&self.outline().players[index].label)
    }

    pub fn title(self, game: usize) -> String {
        let outline = self.outline();
        inert(&outline.logs[outline.games[game].log].file)
    }

    /// Shows a turn's orders, or its nth attack.
    pub fn visit(self, game: usize, turn: u32, battle: u32) {
        self.site.visit(Visit { log: self.outline().games[game].log, turn, battle: Some(battle) });
    }

    /// What another page would need to draw the same figure. A figure that is already embedded offers nothing.
    pub fn source(self) -> Option<FigureSource> {
        let (brief, outline) = (self.brief.read_value(), self.outline());
        let (src, digest) = match (&brief.list, &brief.logs[..]) {
            _ if brief.figure.is_some() => return None,
            (Some(list), _) => (list.clone(), None),
            (None, [log]) => (log.src.clone(), outline.logs[0].digest.clone()),
            (None, _) => return None,
        };
        let plan = outline.plan.clone().or(brief.pins.plan.clone());
        Some(FigureSource { src, plan, digest, trust: brief.pins.trust.clone() })
    }
}

#[component]
pub fn TurnLink(case: Case, game: usize, turn: u32) -> impl IntoView {
    view! {
        <button type="button" class="link turn" on:click=move |_| case.visit(game, turn, 0)>
            {tr!("Turn {0}", turn)}
        </button>
    }
}
