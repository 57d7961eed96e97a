//! The story and the reader's place in it, as signals. Every view is a function of these.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_landwars::{Seat, Story};
use gyoji_web_hexes::Names;
use gyoji_web_kit::replay::{Host, Playhead};
use leptos::prelude::*;

use crate::timeline::{Moment, Step, Timeline};

#[derive(Clone, Copy)]
pub struct Cursor {
    host: Host,
    /// A game in progress has a new one for each turn.
    story: RwSignal<Arc<Story>>,
    timeline: RwSignal<Timeline>,
    place: Memo<(Moment, Option<Seat>)>,
    turn: Memo<usize>,
    next_frame: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Cursor {
    pub fn start(story: Arc<Story>, host: Host) -> Self {
        let timeline = RwSignal::new(Timeline::new(&story, host.setting().range));
        Self {
            host,
            story: RwSignal::new(story),
            timeline,
            place: Memo::new(move |_| timeline.with(|it| (it.moment(), it.eyes))),
            turn: Memo::new(move |_| timeline.read().moment().turn),
            next_frame: StoredValue::new_local(None),
        }
    }

    pub fn story(self) -> Arc<Story> {
        self.story.get()
    }

    /// They stay the same for as long as the replay is on the page.
    pub fn names(self) -> Names {
        Names::of(&self.story.get_untracked())
    }

    /// The moment, and the seat through whose eyes it is seen.
    pub fn place(self) -> (Moment, Option<Seat>) {
        self.place.get()
    }

    /// Unlike [`Cursor::place`], this does not change from battle to battle.
    pub fn turn(self) -> usize {
        self.turn.get()
    }

    pub fn timeline<T>(self, read: impl FnOnce(&Timeline) -> T) -> T {
        read(&self.timeline.read())
    }

    /// Takes a later copy of the log. False if that has other players.
    pub fn follow(self, story: Arc<Story>) -> bool {
        if Names::of(&story) != self.names() {
            return false;
        }
        let before = self.as_json();
        self.change(&|timeline| timeline.extend(&story));
        self.story.set(story);
        if self.as_json() != before {
            self.host.announce(&self.as_json());
        }
        true
    }

    /// Goes where the page asks, which then need not be told.
    pub fn obey(self, moment: Option<Moment>, eyes: Option<Seat>) {
        self.change(&|timeline| timeline.show(moment, eyes));
    }

    /// Makes a change for the reader, and tells the page.
    pub fn act(self, change: &dyn Fn(&mut Timeline)) {
        self.change(change);
        self.host.announce(&self.as_json());
    }

    pub fn visit(self, moment: Moment) {
        self.act(&|timeline| timeline.visit(moment));
    }

    fn change(self, change: &dyn Fn(&mut Timeline)) {
        self.timeline.update(change);
        let timeline = self.timeline.read_untracked();
        let play_on = move || self.act(&Timeline::play_on);
        self.next_frame
            .set_value(timeline.is_playing.then(|| Timeout::new(timeline.pause_ms(), play_on)));
    }

    /// The detail of a `seek` event.
    pub fn as_json(self) -> String {
        let timeline = self.timeline.read_untracked();
        let Moment { turn, step } = timeline.moment();
        let battle = match step {
            Step::Attacks(attacks) => attacks.to_string(),
            Step::End => "null".into(),
        };
        let seat = timeline.eyes.map_or("null".into(), |seat| seat.to_string());
        format!(r#"{{"turn":{turn},"battle":{battle},"seat":{seat}}}"#)
    }
}

impl Playhead for Cursor {
    fn go_to(self, index: usize) {
        self.act(&|timeline| timeline.go_to(index));
    }

    fn leap(self, forward: bool) {
        self.act(&|timeline| timeline.leap(forward));
    }

    fn step(self, forward: bool) {
        self.act(&|timeline| timeline.step(forward));
    }

    fn play_or_pause(self) {
        self.act(&Timeline::play_or_pause);
    }

    fn change_speed(self) {
        self.act(&Timeline::change_speed);
    }

    fn is_playing(self) -> bool {
        self.timeline.read().is_playing
    }

    fn speed(self) -> u32 {
        self.timeline.read().speed
    }
}
