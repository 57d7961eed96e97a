//! Where the reader is in the match, and whose fog they look through.

use std::sync::Arc;

use gyoji_skirmish::{Id, Match, Slot, Story, Unit, clock};

use crate::camera::Camera;

const SPEED_MAX: u32 = 32;
const LEAP_MS: u32 = 10_000;
/// Up to so many ticks on, playing them is quicker than starting from a still.
const NEAR_TICKS: u32 = 50;
/// While it plays, the text and the page around it are brought up to date only so often.
const TEXT_MS: f64 = 150.0;
const PAGE_MS: f64 = 1000.0;
/// A tab that was hidden goes on from where it was.
const FRAME_MS_MAX: f64 = 250.0;

pub struct Playback {
    pub story: Arc<Story>,
    /// The match at the reader's tick, and at the next. Figures are drawn `part` of the way between.
    pub now: Match,
    pub next: Match,
    pub part: f64,
    pub fog: Option<Slot>,
    pub camera: Camera,
    pub chosen: Option<Id>,
    pub is_playing: bool,
    pub speed: u32,
    /// The author's ticks, until the reader asks for all.
    pub range: Option<(usize, usize)>,
    /// When the picture, the text and the page were last brought up to date, in real milliseconds.
    picture_at: f64,
    text_at: f64,
    page_at: f64,
}

/// The most that a frame of the playback must bring up to date. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    Picture,
    Text,
    Page,
}

impl Playback {
    pub fn new(story: Arc<Story>, range: Option<(usize, usize)>) -> Self {
        let mut playback = Self {
            now: story.at(0),
            next: story.at(1),
            part: 0.0,
            fog: None,
            camera: Camera::new(&story.header.setup.map),
            chosen: None,
            is_playing: false,
            speed: 8,
            range,
            picture_at: 0.0,
            text_at: 0.0,
            page_at: 0.0,
            story,
        };
        playback.seek(0);
        playback
    }

    /// The first and last tick that the reader can reach.
    pub fn bounds(&self) -> (usize, usize) {
        let (first, last) = self.range.unwrap_or((0, usize::MAX));
        let last = last.min(self.story.answers.len());
        (first.min(last), last)
    }

    /// The same, if they are not all.
    pub fn excerpt(&self) -> Option<(usize, usize)> {
        Some(self.bounds()).filter(|&bounds| bounds != (0, self.story.answers.len()))
    }

    pub fn tick(&self) -> usize {
        self.now.tick() as usize
    }

    /// "12:05"
    pub fn time_of(&self, tick: u32) -> String {
        clock((tick * self.now.setup().tick_ms).min(self.story.latest().game_ms()))
    }

    pub fn shows(&self, unit: &Unit) -> bool {
        self.fog.is_none_or(|slot| unit.is_seen_by(slot))
    }

    /// The moment, as the JSON of a `seek` event.
    pub fn describe(&self) -> String {
        let seat = self.fog.map_or("null".into(), |slot| (slot as u8).to_string());
        format!(r#"{{"turn":{},"battle":null,"seat":{seat}}}"#, self.tick())
    }

    fn seek(&mut self, tick: usize) {
        let (first, last) = self.bounds();
        let tick = tick.clamp(first, last) as u32;
        if tick != self.now.tick() {
            if !(self.next.tick()..self.next.tick() + NEAR_TICKS).contains(&tick) {
                self.next = self.story.at(tick);
            }
            while self.next.tick() < tick && self.story.play_on(&mut self.next) {}
            self.now = self.next.clone();
            self.story.play_on(&mut self.next);
        }
        if tick as usize == last {
            (self.is_playing, self.part) = (false, 0.0);
        }
    }

    pub fn go_to(&mut self, tick: usize) {
        (self.is_playing, self.part) = (false, 0.0);
        self.seek(tick);
    }

    pub fn skip(&mut self, ticks: usize, forward: bool) {
        self.go_to(if forward { self.tick() + ticks } else { self.tick().saturating_sub(ticks) });
    }

    pub fn leap(&mut self, forward: bool) {
        self.skip((LEAP_MS / self.now.setup().tick_ms) as usize, forward);
    }

    /// Goes where the page's author asks. A page that only echoes the moment does not stop the playback.
    pub fn show(&mut self, tick: Option<u32>, seat: Option<u32>) {
        self.fog = seat.and_then(|seat| Slot::BOTH.get(seat as usize).copied());
        if tick != Some(self.now.tick()) {
            self.go_to(tick.unwrap_or(0) as usize);
        }
    }

    pub fn play_or_pause(&mut self, now_ms: f64) {
        if self.tick() == self.bounds().1 {
            self.seek(0);
        }
        self.is_playing = !self.is_playing;
        (self.picture_at, self.text_at, self.page_at) = (now_ms, now_ms, now_ms);
    }

    pub fn change_speed(&mut self) {
        self.speed = if self.speed == SPEED_MAX { 1 } else { 2 * self.speed };
    }

    /// Plays as much as has passed since the last frame. `None` if it is not playing.
    pub fn play_until(&mut self, now_ms: f64) -> Option<Due> {
        if !self.is_playing {
            return None;
        }
        let real_ms =
            (now_ms - std::mem::replace(&mut self.picture_at, now_ms)).clamp(0.0, FRAME_MS_MAX);
        let ticks =
            self.part + real_ms * f64::from(self.speed) / f64::from(self.now.setup().tick_ms);
        self.part = ticks.fract();
        self.seek(self.tick() + ticks as usize);
        Some(if now_ms - self.page_at >= PAGE_MS || !self.is_playing {
            (self.text_at, self.page_at) = (now_ms, now_ms);
            Due::Page
        } else if now_ms - self.text_at >= TEXT_MS {
            self.text_at = now_ms;
            Due::Text
        } else {
            Due::Picture
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    #[test]
    fn a_second_of_frames_plays_eight_and_tells_the_text_a_few_times_and_the_page_once() {
        let mut playback = Playback::new(sample(), None);
        playback.play_or_pause(0.0);
        let dues = Vec::from_iter(
            (1..=40).filter_map(|frame| playback.play_until(f64::from(frame) * 25.0)),
        );
        let count = |due| dues.iter().filter(|&&it| it == due).count();
        assert_eq!([Due::Picture, Due::Text, Due::Page].map(count), [33, 6, 1]);
        assert_eq!(
            (playback.time_of(playback.now.tick()), playback.next.tick()),
            ("0:08".into(), 41)
        );
    }

    #[test]
    fn a_hidden_tab_goes_on_from_where_it_was_and_the_end_stops_it() {
        let mut playback = Playback::new(sample(), Some((100, 115)));
        playback.play_or_pause(0.0);
        playback.play_until(60_000.0);
        assert_eq!(playback.tick(), 110);
        assert_eq!((playback.play_until(60_200.0), playback.tick()), (Some(Due::Page), 115));
        assert_eq!(playback.play_until(60_300.0), None);
        playback.play_or_pause(61_000.0);
        assert_eq!((playback.tick(), playback.is_playing), (100, true));
    }

    #[test]
    fn an_echo_of_the_moment_stops_no_playback() {
        let mut playback = Playback::new(sample(), None);
        playback.leap(true);
        playback.play_or_pause(0.0);
        playback.show(Some(50), Some(1));
        assert!(playback.is_playing);
        assert_eq!(playback.describe(), r#"{"turn":50,"battle":null,"seat":1}"#);
        playback.show(Some(9999), Some(2));
        assert_eq!((playback.tick(), playback.fog, playback.is_playing), (600, None, false));
    }
}
