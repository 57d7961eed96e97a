//! What the parts of the panel share: the evidence, its players' names, and the way to a moment.

use std::ops::Deref;

use gyoji_core::inert;
use gyoji_landwars::{PerSeat, Seat};
use gyoji_web_kit::{
    panel::{Site, Visit},
    parts::{name_of, player, quoted, span},
    tr,
};
use js_sys::Array;
use leptos::prelude::*;

use crate::{
    dossier::{Day, Outline},
    pieces::{button, picker},
};

#[derive(Clone, Copy)]
pub struct Case {
    outline: StoredValue<Outline>,
    days: StoredValue<Array, LocalStorage>,
    site: Site,
}

impl Case {
    pub fn new(outline: Outline, days: Array, site: Site) -> Self {
        Self { outline: StoredValue::new(outline), days: StoredValue::new_local(days), site }
    }

    pub fn outline(self) -> impl Deref<Target = Outline> {
        self.outline.read_value()
    }

    pub fn day(self, game: usize) -> Day {
        let json = self.days.read_value().get(game as u32).as_string().unwrap_or_default();
        serde_json::from_str(&json).expect("the worker wrote it")
    }

    /// In a season a player has no one seat. In a single game, the players are in seat order.
    pub fn is_season(self) -> bool {
        self.outline().games.len() > 1
    }

    pub fn player(self, index: usize) -> AnyView {
        match self.is_season() {
            true => span("player", vec![quoted(&self.distinct_name(index))]),
            false => self.seated(0, Seat::ALL[index]),
        }
    }

    pub fn seated(self, game: usize, seat: Seat) -> AnyView {
        player(&self.names(game), seat)
    }

    /// For a label, where no markup can set it apart.
    pub fn name(self, index: usize) -> String {
        match self.is_season() {
            true => format!("\u{2068}{}\u{2069}", inert(&self.distinct_name(index))),
            false => name_of(&self.names(0), Seat::ALL[index]),
        }
    }

    /// Different players may have one name, in different games.
    fn distinct_name(self, index: usize) -> String {
        self.outline().players[index].label.clone()
    }

    fn names(self, game: usize) -> PerSeat<String> {
        let outline = self.outline();
        PerSeat(outline.games[game].seats.0.map(|index| outline.players[index].label.clone()))
    }

    pub fn title(self, game: usize) -> String {
        let outline = self.outline();
        inert(&outline.logs[outline.games[game].log].file)
    }

    /// Leads to a turn's orders, or to its nth attack.
    pub fn visitor(self, game: usize, turn: u32, battle: u32) -> Box<dyn Fn()> {
        let log = self.outline().games[game].log;
        Box::new(move || self.site.visit(Visit { log, turn, battle: Some(battle) }))
    }

    pub fn turn_link(self, game: usize, turn: u32) -> AnyView {
        button("link turn", tr!("Turn {0}", turn), self.visitor(game, turn, 0))
    }

    /// Draws one of some games, at first the latest. In a season the reader may pick another.
    pub fn one_of(self, games: Vec<usize>, draw: Box<dyn Fn(usize) -> AnyView + Send>) -> AnyView {
        let Some(&latest) = games.last() else { return ().into_any() };
        let chosen = RwSignal::new(latest);
        let choice = self.is_season().then(|| {
            let titles = games.into_iter().map(|game| (game, self.title(game))).collect();
            picker(tr!("Game"), titles, chosen.into(), Box::new(move |game| chosen.set(game)))
        });
        vec![choice.into_any(), (move || draw(chosen.get())).into_any()].into_any()
    }

    pub fn any_game(self, draw: fn(Self, usize) -> AnyView) -> AnyView {
        let games = (0..self.outline().games.len()).collect();
        self.one_of(games, Box::new(move |game| draw(self, game)))
    }
}
