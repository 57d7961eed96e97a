//! The players' names, and their seats' colours.

use std::sync::Arc;

use gyoji_web_kit::Player;
use leptos::prelude::*;

/// By seat.
#[derive(Clone, Default, PartialEq)]
pub struct Names(Arc<[String]>);

impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(names: I) -> Self {
        Self(names.into_iter().collect())
    }
}

impl Names {
    pub fn of(&self, seat: usize) -> String {
        self.0.get(seat).cloned().unwrap_or_default()
    }

    pub fn player(&self, seat: usize) -> AnyView {
        view! { <Player seat name=self.of(seat) /> }.into_any()
    }
}

/// Within it, every seat that a script can have has a colour. It has no box of its own.
#[component]
pub fn Seated(children: Children) -> impl IntoView {
    view! { <div class="seated">{children()}</div> }
}
