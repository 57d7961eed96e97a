//! A character, as the reader knows them.

use gyoji_core::inert;
use leptos::prelude::*;

use crate::scene::Scene;

#[derive(Clone)]
pub struct Character {
    pub name: String,
    /// Its number in the ring, if there is a ring.
    pub seat: Option<usize>,
    pub role: Option<String>,
    pub tone: &'static str,
}

impl Scene {
    pub fn character(&self, id: &str) -> Character {
        let role = self.roles.get(id).map(String::as_str);
        let seat = self.seat(id).filter(|_| self.story.has_votes());
        Character { name: self.name(id), seat, role: role.map(inert), tone: self.tone(role) }
    }
}

/// Names can look alike, so one that heads something has its number.
#[component]
pub fn Person(who: Character) -> impl IntoView {
    let token = who
        .seat
        .map(|seat| view! { <span class=format!("token {}", who.tone)>{seat.to_string()}</span> });
    view! { <span class="person">{token}<bdi>{who.name}</bdi></span> }
}

/// The same, with the role if the reader knows it.
#[component]
pub fn Billing(who: Character) -> impl IntoView {
    let role = who.role.clone().map(|role| view! { <RoleTag role tone=who.tone /> });
    view! { <div class="who billing"><Person who />{role}</div> }
}

#[component]
pub fn RoleTag(role: String, tone: &'static str) -> impl IntoView {
    view! { <bdi class=format!("role {tone}")>{role}</bdi> }
}
