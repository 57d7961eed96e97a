//! What the loader calls in a game's bundle.

use std::{
    cell::{Cell, LazyCell},
    rc::Rc,
    sync::Arc,
};

use gyoji_core::{Game, Replay, Verdict};
use gyoji_web_inputs::Beside;
use leptos::{
    mount::{UnmountHandle, mount_to},
    prelude::*,
    tachys::view::any_view::AnyViewState,
};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::{
    headline::Refusal,
    host::{Host, Setting},
    prepare,
};
use crate::words;

/// A reader's place in one game's story. A game's bundle implements it, and calls [`export_replay!`].
pub trait Cursor: Copy + 'static {
    type Story: 'static;

    fn new(story: Arc<Self::Story>, host: Host) -> Self;

    fn page(self) -> AnyView;

    /// Takes a later copy of the log without disturbing the reader. False if it is of another game.
    fn update(self, story: Arc<Self::Story>) -> bool;

    /// The moment, as the JSON of a `seek` event.
    fn describe(self) -> String;

    /// Goes where the page's author asks, or as near as the story allows.
    fn show(self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>);
}

/// A [`Cursor`] whose log is checked on the page's own thread.
pub trait Teller: Cursor {
    type Game: Game;
    /// What the story needs of the game as it stood after a record.
    type Kept: 'static;

    /// It is shown the game after each record that holds.
    fn keep(_: &Self::Game) -> Option<Self::Kept> {
        None
    }

    /// `None` if not even the header holds.
    fn tell(replay: &mut Replay<Self::Game>, kept: Vec<Self::Kept>) -> Option<Self::Story>;
}

type Told<C> = (Option<Arc<<C as Cursor>::Story>>, Arc<Verdict>);

/// A log that has been checked.
pub struct Prepared<C: Cursor> {
    pub verdict_json: String,
    /// The story is told only if it is drawn, since `verify` has no use for it.
    told: LazyCell<Told<C>, Box<dyn FnOnce() -> Told<C>>>,
}

impl<C: Cursor> Prepared<C> {
    pub fn from_verdict(verdict_json: String, tell: impl FnOnce() -> Told<C> + 'static) -> Self {
        Self { verdict_json, told: LazyCell::new(Box::new(tell)) }
    }
}

impl<C: Teller> Prepared<C> {
    pub async fn new(source: &JsValue, pins: &JsValue, beside: &Beside, plan: &str) -> Self {
        let (mut replay, kept) = prepare::check(source, pins, C::keep).await;
        // These come before the story, which has an outcome only if the log is still verified.
        beside.check(plan, &mut replay.verdict).await;
        beside.check_previous::<C::Game>(source, &mut replay.verdict).await;
        let verdict_json = serde_json::to_string(&replay.verdict).expect("a verdict serialises");
        let tell = move || (C::tell(&mut replay, kept).map(Arc::new), Arc::new(replay.verdict));
        Self::from_verdict(verdict_json, tell)
    }
}

/// A replay on a page. Dropping it takes it off the page. It is only ever called through a pointer,
/// so that its code can load apart from the verifier's.
pub trait Viewer<C: Cursor> {
    fn update(&self, log: &Prepared<C>) -> bool;
    fn mark_live(&self, is_live: bool);
    fn moment(&self) -> String;
    fn show(&self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>);
}

pub type Mount<C> = fn(HtmlElement, &Prepared<C>, &JsValue) -> Box<dyn Viewer<C>>;

struct Mounted<C> {
    /// `None` for a log that has no story.
    shown: Option<(C, Host)>,
    _handle: UnmountHandle<AnyViewState>,
}

pub fn mount<C: Cursor>(
    parent: HtmlElement,
    log: &Prepared<C>,
    setting: &JsValue,
) -> Box<dyn Viewer<C>> {
    let (setting, (story, verdict)) = (Setting::read(setting), Told::<C>::clone(&log.told));
    let shown = Rc::new(Cell::new(None));
    let mounted = mount_to(parent, {
        let shown = shown.clone();
        // Signals belong to the mount, and so must be made within it.
        move || {
            words::speak(setting.language.clone());
            let host = Host::new(verdict, setting);
            provide_context(host);
            let Some(story) = story else { return view! { <Refusal /> }.into_any() };
            let cursor = C::new(story, host);
            shown.set(Some((cursor, host)));
            cursor.page()
        }
    });
    Box::new(Mounted { shown: shown.get(), _handle: mounted })
}

impl<C: Cursor> Viewer<C> for Mounted<C> {
    fn update(&self, log: &Prepared<C>) -> bool {
        let (story, verdict) = Told::<C>::clone(&log.told);
        let Some(((cursor, host), story)) = self.shown.zip(story) else { return false };
        host.verdict.set(verdict);
        cursor.update(story)
    }

    fn mark_live(&self, is_live: bool) {
        if let Some((_, host)) = self.shown
            && host.is_live.get_untracked() != is_live
        {
            host.is_live.set(is_live);
        }
    }

    fn moment(&self) -> String {
        self.shown.map_or("{}".into(), |(cursor, _)| cursor.describe())
    }

    fn show(&self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>) {
        if let Some((cursor, _)) = self.shown {
            cursor.show(turn, step, seat);
        }
    }
}

/// Exports what the loader calls, given a [`Teller`], or else a [`Cursor`] and the function that makes
/// a `Prepared`. JavaScript cannot be given a generic type.
#[macro_export]
macro_rules! export_replay {
    ($cursor:ty) => {
        $crate::export_replay! {
            $cursor,
            pub async fn prepare(
                source: JsValue,
                pins: JsValue,
                beside: replay::Beside,
                plan: String,
            ) -> Prepared {
                Prepared(replay::Prepared::new(&source, &pins, &beside, &plan).await)
            }
        }
    };
    ($cursor:ty, $($prepare:tt)+) => {
        const _: () = {
            use wasm_bindgen::prelude::*;
            use $crate::{
                leptos::wasm_split,
                replay::{self, bytes_of},
            };

            #[wasm_bindgen]
            pub struct Prepared(replay::Prepared<$cursor>);

            #[wasm_bindgen]
            $($prepare)+

            #[wasm_bindgen]
            impl Prepared {
                pub fn verdict(&self) -> String {
                    self.0.verdict_json.clone()
                }
            }

            #[wasm_bindgen]
            pub fn game_of(source: &JsValue) -> String {
                let game = bytes_of(source).ok().and_then(|bytes| gyoji_core::game_of(&bytes));
                game.unwrap_or_default()
            }

            // All that only this reaches becomes `NAME_views.wasm`, which a verdict does not wait for.
            #[wasm_split::wasm_split(views, wasm_split_path = wasm_split, fallible)]
            fn load_mount() -> Result<replay::Mount<$cursor>, wasm_split::SplitLoaderError> {
                Ok(replay::mount)
            }

            #[wasm_bindgen]
            pub struct Views(replay::Mount<$cursor>);

            #[wasm_bindgen]
            pub async fn views() -> Option<Views> {
                load_mount().await.ok().map(Views)
            }

            #[wasm_bindgen]
            impl Views {
                pub fn mount(
                    &self,
                    parent: web_sys::HtmlElement,
                    log: &Prepared,
                    setting: &JsValue,
                ) -> Viewer {
                    Viewer(self.0(parent, &log.0, setting))
                }
            }

            #[wasm_bindgen]
            pub struct Viewer(Box<dyn replay::Viewer<$cursor>>);

            #[wasm_bindgen]
            impl Viewer {
                pub fn update(&self, log: &Prepared) -> bool {
                    self.0.update(&log.0)
                }

                pub fn mark_live(&self, is_live: bool) {
                    self.0.mark_live(is_live);
                }

                pub fn moment(&self) -> String {
                    self.0.moment()
                }

                pub fn show(&self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>) {
                    self.0.show(turn, step, seat);
                }
            }
        };
    };
}
