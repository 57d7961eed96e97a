//! The game on the page, kept in step with the browser's storage, and so with other tabs.

use gyoji_web_editor::Shield;
use gyoji_web_playing::browser;
use leptos::prelude::*;

use crate::{game::Saved, version_1};

const KEY: &str = "gyoji.play.landwars";

#[derive(Clone, Copy)]
pub struct Table {
    pub saved: RwSignal<Option<Saved>>,
    /// Raised at each change of screen.
    pub shield: Shield,
    /// What the storage held when this tab last read or wrote it.
    stored: StoredValue<Option<String>>,
    /// Whether the reader has acted here, so that the focus is ours to move.
    pub in_use: StoredValue<bool>,
    pub are_words_open: StoredValue<bool>,
}

pub enum Storing {
    Done,
    /// The browser would not let it.
    Refused,
    /// Another tab had changed the game, and the page now shows that one.
    Overtaken,
}

impl Table {
    pub fn open() -> Self {
        let table = Self {
            saved: RwSignal::new(None),
            shield: Shield::default(),
            stored: StoredValue::new(None),
            in_use: StoredValue::new(false),
            are_words_open: StoredValue::new(false),
        };
        table.load();
        table
    }

    fn load(self) {
        let text = browser::stored(KEY);
        let current = text.as_deref().and_then(Saved::read);
        let migrated = text.as_deref().filter(|_| current.is_none()).and_then(version_1::migrate);
        self.stored.set_value(text);
        if migrated.is_some() {
            self.write(migrated.as_ref());
        }
        self.saved.set(current.or(migrated));
    }

    /// Shows what another tab has stored since this one last looked. Says whether there was any.
    pub fn catch_up(self) -> bool {
        let is_behind = browser::stored(KEY) != *self.stored.read_value();
        if is_behind {
            self.in_use.set_value(false);
            self.load();
            self.shield.raise();
        }
        is_behind
    }

    /// A tab that was asleep hears of no change, and must not write its older game over the newer.
    pub fn store(self, saved: Option<&Saved>) -> Storing {
        if self.catch_up() { Storing::Overtaken } else { self.write(saved) }
    }

    fn write(self, saved: Option<&Saved>) -> Storing {
        let text = saved.map(|saved| serde_json::to_string(saved).expect("a game serialises"));
        if text != *self.stored.read_value() && !browser::store(KEY, text.as_deref()) {
            return Storing::Refused;
        }
        self.stored.set_value(text);
        Storing::Done
    }

    /// Stores the game or, given none, erases it, and goes on to the screen for that.
    pub fn set(self, saved: Option<Saved>) {
        if !matches!(self.store(saved.as_ref()), Storing::Overtaken) {
            self.in_use.set_value(true);
            self.saved.set(saved);
            self.shield.raise();
        }
    }

    /// Whether the storage holds something that starting a game would write over.
    pub fn holds_an_unreadable_game(self) -> bool {
        self.saved.read_untracked().is_none() && self.stored.read_value().is_some()
    }
}
