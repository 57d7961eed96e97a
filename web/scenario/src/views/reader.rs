//! A [`Reading`] as signals, which every component gets from its context.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_scenario::Story;
use gyoji_web_kit::replay::{Host, Playhead};
use leptos::prelude::*;

use crate::{mentions::Mentions, reading::Reading, scene::Scene};

#[derive(Clone, Copy)]
pub struct Reader {
    pub host: Host,
    pub reading: RwSignal<Reading>,
    /// What the reader has been told.
    pub scene: Memo<Arc<Scene>>,
    /// The same, as of the line that they are looking at.
    pub focus: Memo<Arc<Scene>>,
    /// The seat whose name is under the pointer.
    pub pointed: RwSignal<Option<usize>>,
    /// Fires when the thread should scroll to the reading's anchor.
    pub arrival: Trigger,
    pub mentions: StoredValue<Mentions>,
    next_beat: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Reader {
    pub fn open(reading: Reading, host: Host) -> Self {
        let mentions = StoredValue::new(reading.scene(0).mentions());
        let reading = RwSignal::new(reading);
        let scene = |beat: fn(&Reading) -> usize| {
            Memo::new(move |_| reading.with(|it| Arc::new(it.scene(beat(it)))))
        };
        Self {
            host,
            reading,
            scene: scene(|reading| reading.index),
            focus: scene(|reading| reading.focus),
            pointed: RwSignal::new(None),
            arrival: Trigger::new(),
            mentions,
            next_beat: StoredValue::new_local(None),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// For what is the same in every copy of the log. Nothing is drawn again when it changes.
    pub fn story(self) -> Arc<Story> {
        self.reading.read_untracked().story.clone()
    }

    /// Makes a change of which the page need not hear.
    pub fn alter(self, change: impl FnOnce(&mut Reading)) {
        let place = |reading: &Reading| (reading.index, reading.sight, reading.edition);
        let mut reading = self.reading.get_untracked();
        let before = place(&reading);
        change(&mut reading);
        let play_on = move || self.change(Reading::play_on);
        self.next_beat
            .set_value(reading.is_playing.then(|| Timeout::new(reading.pause_ms(), play_on)));
        let has_moved = place(&reading) != before;
        self.reading.set(reading);
        if has_moved {
            self.pointed.set(None);
            self.arrival.notify();
        }
    }

    /// Makes a change for the reader, and tells the page.
    pub fn change(self, change: impl FnOnce(&mut Reading)) {
        self.alter(change);
        self.announce();
    }

    /// The same, and scrolls the thread even if the reader was at that place already.
    pub fn travel(self, change: impl FnOnce(&mut Reading)) {
        self.change(change);
        self.arrival.notify();
    }

    pub fn announce(self) {
        let moment = self.reading.read_untracked().describe();
        self.host.announce(&moment);
    }

    pub fn look_at(self, beat: usize) {
        self.reading.maybe_update(|reading| {
            let beat = beat.min(reading.index);
            std::mem::replace(&mut reading.focus, beat) != beat
        });
    }
}

impl Playhead for Reader {
    fn go_to(self, index: usize) {
        self.travel(|reading| reading.go_to(index));
    }

    fn leap(self, forward: bool) {
        self.travel(|reading| reading.leap(forward));
    }

    fn step(self, forward: bool) {
        self.travel(|it| it.go_to(if forward { it.index + 1 } else { it.index.saturating_sub(1) }));
    }

    fn play_or_pause(self) {
        self.change(Reading::play_or_pause);
    }

    fn change_speed(self) {
        self.change(Reading::change_speed);
    }

    fn is_playing(self) -> bool {
        self.reading.read().is_playing
    }

    fn speed(self) -> u32 {
        self.reading.read().speed
    }
}
