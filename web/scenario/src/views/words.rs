//! What a scene's characters, parts and events are called.

use gyoji_core::inert;
use gyoji_scenario::{
    Event, PLAYER, Part, PartKind, Phase,
    model::{Language, title_or},
    words,
};
use gyoji_web_kit::tr;

use crate::{
    mentions::Mentions,
    scene::{Scene, roster},
};

/// That of the page's own words, for the sentences that the engine writes in both.
pub fn language() -> Language {
    if tr!("en") == "ja" { Language::Ja } else { Language::En }
}

impl Scene {
    pub fn name(&self, id: &str) -> String {
        match self.story.latest.scenario().name_of(id) {
            PLAYER => tr!("The protagonist"),
            name => inert(name),
        }
    }

    /// The character in a seat of the log, or the narrator.
    pub fn name_of_seat(&self, seat: usize) -> String {
        self.story
            .latest
            .setup()
            .character(seat)
            .map_or_else(|| tr!("The narrator"), |id| self.name(id))
    }

    pub fn names<'a>(&self, ids: impl Iterator<Item = &'a str>) -> String {
        Vec::from_iter(ids.map(|id| self.name(id))).join(&tr!(", "))
    }

    /// Only a ring has anything to light up.
    pub fn mentions(&self) -> Mentions {
        let seated = roster(&self.story).into_iter().filter(|_| self.story.has_votes());
        Mentions::of(seated.map(|id| self.name(id)))
    }

    pub fn place_name(&self, id: &str) -> String {
        let place = self.story.latest.scenario().locations.get(id);
        inert(title_or(place.map_or("", |place| &place.title), id))
    }

    pub fn title(&self, part: &Part) -> String {
        match self.timeline.kind(&self.story, part) {
            PartKind::Opening => tr!("The start"),
            PartKind::Phase(Phase::Talk) => tr!("Day {0}", part.day),
            PartKind::Phase(Phase::Vote) => tr!("The vote of day {0}", part.day),
            PartKind::Phase(Phase::Night) if part.day == 0 => tr!("The first night"),
            PartKind::Phase(Phase::Night) => tr!("Night {0}", part.day),
            PartKind::Place(id) => self.place_name(id),
            PartKind::Ending => tr!("The end"),
        }
    }

    /// The engine's own sentence for an event.
    pub fn words(&self, event: &Event) -> String {
        inert(&words::event(event, self.story.latest.scenario(), language()))
    }

    /// The class that colours a role, by what the engine says that it does.
    pub fn tone(&self, role: Option<&str>) -> &'static str {
        let (public, Some(name)) = (self.story.latest.public(), role) else { return "unknown" };
        match public.roles.get(name) {
            Some(role) if role.hunts => "hunter",
            _ if public.sides_with_hunters(name) => "accomplice",
            Some(role) if role.inspects => "inspector",
            Some(role) if role.protects => "protector",
            _ => "plain",
        }
    }
}
