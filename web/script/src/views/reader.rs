//! The reader's place, and what the worker has said of it, as signals. Every component gets it from its context.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_web_kit::replay::{Host, Playhead};
use gyoji_web_pictures::Names;
use js_sys::{Function, Promise};
use leptos::{prelude::*, task::spawn_local};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    place::Place,
    report::{Frame, Move, Outline, Request},
};

const LEAP_TURNS: usize = 10;

/// One copy of the log.
pub struct Story {
    pub outline: Outline,
    pub ask: Function,
}

impl Story {
    /// `None` if the worker has gone.
    async fn ask<T: DeserializeOwned>(&self, request: Request) -> Option<T> {
        let asked = self.ask.call1(&JsValue::NULL, &serde_json::to_string(&request).ok()?.into());
        serde_json::from_str(&asked.ok()?.unchecked_into::<Promise>().await.ok()?.as_string()?).ok()
    }
}

#[derive(Clone, Copy)]
pub struct Reader {
    pub host: Host,
    pub story: RwSignal<Arc<Story>>,
    pub place: RwSignal<Place>,
    /// Each stays as it was until the next has come.
    pub frame: RwSignal<Option<Arc<Frame>>>,
    pub moves: RwSignal<Option<Arc<Vec<Move>>>>,
    /// Set while the worker gives no answers.
    pub is_lost: RwSignal<bool>,
    /// How many turns a leap and a step move by.
    strides: [usize; 2],
}

impl Reader {
    pub fn open(story: Arc<Story>, host: Host) -> Self {
        let seats = untrack(|| host.verdict().seats.len());
        let place = RwSignal::new(Place::new(story.outline.turns, seats, host.setting().range));
        let (story, (frame, moves, is_lost)) = (RwSignal::new(story), Default::default());
        let reader = Self { host, story, place, frame, moves, is_lost, strides: [LEAP_TURNS, 1] };
        reader.follow(frame, |_, Place { turn, seat, .. }| Request::Frame { turn, seat });
        reader.follow(moves, |outline, place| Request::Moves {
            page: place.turn.saturating_sub(1) / outline.page_turns,
        });
        reader.keep_time();
        reader
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Keeps `answer` up with the reader's place. One request is out at a time, so a drag of the
    /// slider leaves no queue for the worker.
    fn follow<T: DeserializeOwned + Send + Sync + 'static>(
        self,
        answer: RwSignal<Option<Arc<T>>>,
        request: fn(&Outline, Place) -> Request,
    ) {
        let is_busy = RwSignal::new(false);
        Effect::new(move |asked: Option<(Arc<Story>, Request)>| {
            let story = self.story.get();
            let wanted = request(&story.outline, self.place.get());
            let is_busy_now = is_busy.get();
            match asked {
                Some(asked)
                    if is_busy_now || (Arc::ptr_eq(&asked.0, &story) && asked.1 == wanted) =>
                {
                    return asked;
                }
                _ => is_busy.set(true),
            }
            let asking = story.clone();
            spawn_local(async move {
                let found = asking.ask::<T>(wanted).await;
                // The worker of an earlier copy is ended on purpose.
                let is_latest = self.story.try_with_untracked(|now| Arc::ptr_eq(now, &asking));
                self.is_lost.try_set(found.is_none() && is_latest == Some(true));
                if let Some(found) = found {
                    answer.try_set(Some(Arc::new(found)));
                }
                is_busy.try_set(false);
            });
            (story, wanted)
        });
    }

    /// Playback waits for each picture.
    fn keep_time(self) {
        let due = Memo::new(move |_| {
            let place = self.place.get();
            let is_drawn = self.frame.read().as_ref().is_some_and(|frame| frame.turn == place.turn);
            (place.is_playing && is_drawn).then(|| (place.turn, place.pause_ms()))
        });
        let timer = StoredValue::new_local(None);
        Effect::new(move || {
            timer.set_value(
                due.get()
                    .map(|(_, pause)| Timeout::new(pause, move || self.change(Place::play_on))),
            );
        });
    }

    pub fn names(self) -> Names {
        untrack(|| self.host.verdict().seats.iter().map(|player| player.name.clone()).collect())
    }

    /// The arrow keys alone move by one turn, where the outer buttons move by ten.
    pub fn by_keys(self) -> Self {
        Self { strides: [1, LEAP_TURNS], ..self }
    }

    /// Makes a change of which the page need not hear.
    pub fn alter(self, change: impl FnOnce(&mut Place)) {
        self.place.update(change);
    }

    /// Makes a change for the reader, and tells the page.
    pub fn change(self, change: impl FnOnce(&mut Place)) {
        self.alter(change);
        self.host.announce(&self.place.get_untracked().describe());
    }

    fn stride(self, turns: usize, forward: bool) {
        self.change(|it| {
            it.go_to(if forward { it.turn + turns } else { it.turn.saturating_sub(turns) })
        });
    }
}

impl Playhead for Reader {
    fn go_to(self, index: usize) {
        self.change(|place| place.go_to(index));
    }

    fn leap(self, forward: bool) {
        self.stride(self.strides[0], forward);
    }

    fn step(self, forward: bool) {
        self.stride(self.strides[1], forward);
    }

    fn play_or_pause(self) {
        self.change(Place::play_or_pause);
    }

    fn change_speed(self) {
        self.alter(Place::change_speed);
    }

    fn is_playing(self) -> bool {
        self.place.read().is_playing
    }

    fn speed(self) -> u32 {
        self.place.read().speed
    }
}
