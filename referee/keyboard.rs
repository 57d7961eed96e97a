//! Lines from standard input, whether typed or piped.

use std::{
    io::{self, BufRead, IsTerminal, Read},
    iter, thread,
};

use tokio::sync::mpsc;

use crate::lifeline;

const LINE_BYTES_MAX: u64 = 16 << 10;
/// More than anyone types or pastes in one wait.
const LINES_AHEAD_MAX: usize = 1024;

pub enum Typed {
    Text(String),
    NotUtf8,
    TooLong,
}

pub struct Keyboard {
    lines: mpsc::Receiver<Typed>,
    /// A line that was looked at, but not yet used.
    ahead: Option<Typed>,
}

impl Keyboard {
    pub fn new() -> Self {
        let (sender, lines) = mpsc::channel(LINES_AHEAD_MAX);
        // A thread of our own, since a runtime would wait at its end for a read that never returns.
        if !lifeline::is_on() {
            thread::spawn(move || {
                let mut input = io::stdin().lock();
                while read(&mut input).is_some_and(|line| sender.blocking_send(line).is_ok()) {}
            });
        }
        Self { lines, ahead: None }
    }

    pub fn echoes(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Enter, pressed while a slow model thought, must not pass the turns that follow.
    pub fn forget_impatience(&mut self) {
        while self.echoes() && self.ahead.is_none() {
            match self.lines.try_recv() {
                Ok(Typed::Text(text)) if text.is_empty() => {}
                Ok(line) => self.ahead = Some(line),
                Err(_) => return,
            }
        }
    }

    /// Takes the lines that were typed before now. Those of a pipe or a file are left, since they
    /// are a script that has one for each question.
    pub fn take_typed_ahead(&mut self) -> Vec<String> {
        if !self.echoes() {
            return Vec::new();
        }
        let lines =
            self.ahead.take().into_iter().chain(iter::from_fn(|| self.lines.try_recv().ok()));
        let texts =
            lines.filter_map(|line| if let Typed::Text(text) = line { Some(text) } else { None });
        texts.filter(|text| !text.is_empty()).collect()
    }

    /// `None` at the end of the input.
    pub async fn line(&mut self) -> Option<Typed> {
        if self.ahead.is_some() { self.ahead.take() } else { self.lines.recv().await }
    }
}

fn read(input: &mut impl BufRead) -> Option<Typed> {
    let mut bytes = Vec::new();
    let length = input.take(LINE_BYTES_MAX).read_until(b'\n', &mut bytes).ok()? as u64;
    if length == LINE_BYTES_MAX && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| Typed::TooLong);
    }
    let text = |text: &str| Typed::Text(text.trim_start_matches('\u{feff}').trim().into());
    (length > 0).then(|| str::from_utf8(&bytes).map_or(Typed::NotUtf8, text))
}
