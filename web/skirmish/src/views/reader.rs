//! The [`Playback`] that every component gets from its context.
//!
//! It is no signal, since it changes with every frame, and then only the canvas is painted. The text
//! follows a trigger, which fires far less often.

use std::sync::Arc;

use gyoji_skirmish::Story;
use gyoji_web_kit::replay::{Host, Playhead};
use js_sys::Date;
use leptos::prelude::*;

use super::canvas::Screen;
use crate::playback::{Due, Playback};

#[derive(Clone, Copy)]
pub struct Reader {
    pub host: Host,
    pub screen: StoredValue<Option<Screen>, LocalStorage>,
    playback: StoredValue<Playback, LocalStorage>,
    changed: Trigger,
    is_playing: Memo<bool>,
    is_frame_due: StoredValue<bool>,
}

impl Reader {
    pub fn open(playback: Playback, host: Host) -> Self {
        let (screen, playback) = (StoredValue::new_local(None), StoredValue::new_local(playback));
        let changed = Trigger::new();
        let is_playing = Memo::new(move |_| {
            changed.track();
            playback.read_value().is_playing
        });
        Self { host, screen, playback, changed, is_playing, is_frame_due: StoredValue::new(false) }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// A view that calls this follows the playback.
    pub fn read<T>(self, read: impl FnOnce(&Playback) -> T) -> T {
        self.changed.track();
        self.peek(read)
    }

    pub fn peek<T>(self, read: impl FnOnce(&Playback) -> T) -> T {
        self.playback.with_value(read)
    }

    /// It never changes, since a later copy of the log gets a new mount.
    pub fn story(self) -> Arc<Story> {
        self.peek(|playback| playback.story.clone())
    }

    /// Makes a change for the reader, and tells the page.
    pub fn change(self, change: impl FnOnce(&mut Playback)) {
        self.alter(change);
        self.host.announce(&self.peek(Playback::describe));
    }

    /// Makes a change of which the page need not hear.
    pub fn alter(self, change: impl FnOnce(&mut Playback)) {
        self.repaint(change);
        self.changed.notify();
    }

    /// Makes a change that only the picture shows.
    pub fn repaint(self, change: impl FnOnce(&mut Playback)) {
        self.playback.update_value(change);
        if self.is_frame_due.try_update_value(|is_due| std::mem::replace(is_due, true))
            == Some(false)
        {
            request_animation_frame(move || self.frame());
        }
    }

    /// The replay may have left the page since this frame was asked for.
    fn frame(self) {
        self.is_frame_due.try_set_value(false);
        let due = self.playback.try_update_value(|playback| {
            let due = playback.play_until(Date::now());
            self.screen.write_value().iter_mut().for_each(|screen| screen.paint(playback));
            due
        });
        match due.flatten() {
            Some(Due::Page) => self.change(|_| ()),
            Some(Due::Text) => self.alter(|_| ()),
            Some(Due::Picture) => self.repaint(|_| ()),
            None => {}
        }
    }
}

impl Playhead for Reader {
    fn go_to(self, tick: usize) {
        self.change(|playback| playback.go_to(tick));
    }

    fn leap(self, forward: bool) {
        self.change(|playback| playback.leap(forward));
    }

    fn step(self, forward: bool) {
        self.change(|playback| playback.skip(1, forward));
    }

    fn play_or_pause(self) {
        self.change(|playback| playback.play_or_pause(Date::now()));
    }

    fn change_speed(self) {
        self.alter(Playback::change_speed);
    }

    fn is_playing(self) -> bool {
        self.is_playing.get()
    }

    fn speed(self) -> u32 {
        self.read(|playback| playback.speed)
    }
}
