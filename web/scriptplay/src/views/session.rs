//! What is on the page, kept in step with the worker, the browser's storage, and so other tabs.

use std::sync::Arc;

use gloo::timers::callback::Timeout;
use gyoji_script::Data;
use gyoji_web_kit::{tr, words::render};
use gyoji_web_playing::browser;
use leptos::prelude::*;

use super::referee::Referee;
use crate::request::{Answer, Offer, Position, Request, State, Terms};

const KEY: &str = "gyoji.play.script";
/// How long each turn of the bots stays on show.
const BOTS_TURN_MS: u32 = 500;
/// After so many in a row they hurry, since the person may be out of a long game.
const WATCHED_TURNS: u32 = 8;

#[derive(Clone, PartialEq)]
pub enum Screen {
    Opening,
    Library,
    Terms(Arc<Offer>),
    Game,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub screen: Memo<Screen>,
    wanted: RwSignal<Screen>,
    pub position: RwSignal<Option<Arc<Position>>>,
    pub referee: Referee,
    /// Why the last thing that the person asked for was not done.
    pub refusal: RwSignal<String>,
    /// Set when the worker has been stopped, or cannot run.
    pub is_halted: RwSignal<bool>,
    /// Set when the browser will not store the game.
    pub is_unsaved: RwSignal<bool>,
    /// Whether the person has acted here, so that the focus is ours to move.
    pub in_use: StoredValue<bool>,
    /// What the storage held when this tab last read or wrote it.
    stored: StoredValue<Option<String>>,
    /// The address of a log whose game is to be offered.
    log: StoredValue<Option<String>>,
    bots_turns: StoredValue<u32>,
    next_turn: StoredValue<Option<Timeout>, LocalStorage>,
}

impl Session {
    pub fn open(log: Option<String>) -> Self {
        let wanted = RwSignal::new(Screen::Opening);
        let (position, refusal, is_halted, is_unsaved, in_use, bots_turns) = Default::default();
        let session = Self {
            screen: Memo::new(move |_| wanted.get()),
            wanted,
            position,
            referee: Referee::new(),
            refusal,
            is_halted,
            is_unsaved,
            in_use,
            stored: StoredValue::new(browser::stored(KEY)),
            log: StoredValue::new(log),
            bots_turns,
            next_turn: StoredValue::new_local(None),
        };
        session.go_on();
        session
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Shows what the address asks for, or else the game so far.
    pub fn go_on(self) {
        self.is_halted.set(false);
        let latest = self.position.get_untracked().map(|position| position.saved.clone());
        match (self.log.get_value(), latest.or(self.stored.get_value())) {
            (Some(_), _) => self.ask(&Request::InspectLog),
            (None, Some(saved)) => self.ask(&Request::Resume { saved }),
            (None, None) => self.wanted.set(Screen::Library),
        }
    }

    /// Whether starting a game would write over another.
    pub fn has_saved_game(self) -> bool {
        self.stored.read_value().is_some()
    }

    /// The source is read as the command reads it, so that it has the same hash however it was saved.
    pub fn offer(self, source: &str) {
        self.in_use.set_value(true);
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        self.ask(&Request::Inspect { source });
    }

    pub fn begin(self, terms: Terms) {
        self.in_use.set_value(true);
        self.ask(&Request::Begin(terms));
    }

    pub fn play(self, chosen: Data) {
        if !self.referee.is_busy.get_untracked() && !self.is_halted.get_untracked() {
            self.in_use.set_value(true);
            self.ask(&Request::Move(chosen));
        }
    }

    pub fn stop(self) {
        self.referee.end();
        self.halt();
    }

    /// Leaves the form of a new game, for the saved game if there is one.
    pub fn go_back(self) {
        self.leave_log();
        self.refusal.set(String::new());
        self.wanted.set(Screen::Opening);
        self.go_on();
    }

    pub fn erase(self) {
        if !self.is_behind() {
            browser::store(KEY, None);
            self.in_use.set_value(true);
        }
        self.reload();
    }

    /// Shows what another tab has stored since this one last looked.
    pub fn catch_up(self) {
        if self.is_behind() {
            self.in_use.set_value(false);
            self.reload();
        }
    }

    fn is_behind(self) -> bool {
        browser::stored(KEY) != *self.stored.read_value()
    }

    fn reload(self) {
        self.referee.end();
        self.next_turn.set_value(None);
        self.stored.set_value(browser::stored(KEY));
        self.wanted.set(Screen::Opening);
        self.position.set(None);
        self.refusal.set(String::new());
        self.go_on();
    }

    /// A reload must then open the saved game, and not offer the log's again.
    fn leave_log(self) {
        if self.log.write_value().take().is_some() {
            browser::forget_in_address("from");
        }
    }

    /// A game that will not open must not keep the person from erasing it, or from starting another.
    fn halt(self) {
        self.is_halted.set(true);
        if self.wanted.get_untracked() == Screen::Opening {
            self.wanted.set(Screen::Library);
        }
    }

    fn ask(self, request: &Request) {
        self.refusal.set(String::new());
        let log = matches!(request, Request::InspectLog).then(|| self.log.get_value()).flatten();
        let is_of_log = log.is_some();
        self.referee.ask(request, log, move |answer| {
            self.is_halted.set(false);
            let refusal = match answer {
                None => return self.halt(),
                Some(Answer::Offer(offer)) => return self.wanted.set(Screen::Terms(offer.into())),
                Some(Answer::Position(position)) => return self.show(*position),
                Some(Answer::Refused(why)) => render(&why.0.to_sentence()),
                Some(Answer::Unreadable) if is_of_log => tr!("That log holds no script that can be played."),
                Some(Answer::Unreadable) => {
                    tr!("The game saved in this browser cannot go on: it is damaged, or a later release saved it.")
                }
            };
            self.refusal.set(refusal);
            if self.wanted.get_untracked() == Screen::Opening {
                self.wanted.set(Screen::Library);
            }
        });
    }

    fn show(self, position: Position) {
        // A tab that was asleep hears of no change, and must not write its older game over the newer.
        if self.is_behind() {
            return self.catch_up();
        }
        self.leave_log();
        let is_stored = self.stored.read_value().as_ref() == Some(&position.saved)
            || browser::store(KEY, Some(&position.saved));
        self.stored.set_value(browser::stored(KEY));
        self.is_unsaved.set(!is_stored);
        let is_waiting = position.state == State::Waiting;
        self.bots_turns.update_value(|turns| *turns = if is_waiting { *turns + 1 } else { 0 });
        let hurries = self.bots_turns.get_value() > WATCHED_TURNS;
        let advance = move || self.ask(&Request::Advance { hurries });
        self.next_turn.set_value(
            is_waiting.then(|| Timeout::new(if hurries { 0 } else { BOTS_TURN_MS }, advance)),
        );
        self.position.set(Some(position.into()));
        self.wanted.set(Screen::Game);
    }
}
