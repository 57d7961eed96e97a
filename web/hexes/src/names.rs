//! The six players' names, and words about them.

use std::sync::Arc;

use gyoji_core::inert;
use gyoji_landwars::{Absence, PerSeat, Seat, Story};
use gyoji_web_kit::{Player, isolated, tr};
use leptos::prelude::*;

/// It is cheap to clone.
#[derive(Clone, PartialEq)]
pub struct Names(Arc<PerSeat<String>>);

impl From<PerSeat<String>> for Names {
    fn from(names: PerSeat<String>) -> Self {
        Self(Arc::new(names))
    }
}

impl Names {
    pub fn of(story: &Story) -> Self {
        PerSeat::from_fn(|seat| story.header.seats[seat.index()].name.clone()).into()
    }

    /// The seat's chip and name.
    pub fn player(&self, seat: Seat) -> AnyView {
        view! { <Player seat=seat.index() name=self.0[seat].clone() /> }.into_any()
    }

    /// The same, less a provider's name, for where the whole name stands nearby.
    pub fn short(&self, seat: Seat) -> AnyView {
        let name = self.0[seat].rsplit('/').find(|part| !part.is_empty()).unwrap_or_default();
        view! { <Player seat=seat.index() name /> }.into_any()
    }

    /// For a tooltip or a label.
    pub fn label(&self, seat: Seat) -> String {
        isolated(&self.0[seat])
    }

    /// Whether they are too long for the tight places, as those of real models are.
    pub fn are_long(&self) -> bool {
        self.0.iter().any(|(_, name)| inert(name).chars().count() > 11)
    }

    pub(crate) fn holder(&self, owner: Option<Seat>) -> String {
        owner.map_or_else(|| tr!("neutral"), |seat| tr!("{0} (seat {1})", self.label(seat), seat))
    }
}

/// Why the fallback played.
pub fn absence(why: Absence) -> String {
    match why {
        Absence::Missing => tr!("no answer in time"),
        Absence::Unavailable => tr!("the player could not be reached"),
        Absence::Invalid => tr!("the player's sheet was rejected"),
    }
}
