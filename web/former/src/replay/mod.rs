//! What the replays of all games share. `web/js/landwars.d.ts` says what the loader needs of one.

pub mod author;
pub mod controls;
pub mod headline;
pub mod notes;
mod prepare;
pub mod reasoning;
mod setting;
pub mod testimony;
pub mod verdict;

use gyoji_core::Verdict;

pub use gyoji_web_inputs::{Beside, bytes_of};
pub use prepare::check;
pub use setting::Setting;

pub fn json(verdict: &Verdict) -> String {
    serde_json::to_string(verdict).expect("a verdict serialises")
}

/// Exports what the loader calls, given a game, its story, a reader's place in that, and the page.
///
/// `$keep` is shown the game after each record, and gives what the story needs of that, if
/// anything. `$tell` makes the story from the replay and all that was kept.
#[macro_export]
macro_rules! export_replay {
    ($game:ty, $story:ty, $cursor:ty, $page:expr) => {
        $crate::export_replay!(
            $game,
            $story,
            $cursor,
            $page,
            |_| None,
            |replay: &mut _, _: Vec<()>| <$story>::new(replay)
        );
    };
    ($game:ty, $story:ty, $cursor:ty, $page:expr, $keep:expr, $tell:expr) => {
        use wasm_bindgen::prelude::*;
        use $crate::replay::{Beside, Setting, bytes_of};

        type Told = (Option<std::rc::Rc<$story>>, std::rc::Rc<gyoji_core::Verdict>);

        /// A log that has been checked.
        #[wasm_bindgen]
        pub struct Prepared {
            verdict_json: String,
            /// The story is told only if it is drawn, since `verify` has no use for it.
            told: std::cell::LazyCell<Told, Box<dyn FnOnce() -> Told>>,
        }

        #[wasm_bindgen]
        pub async fn prepare(
            source: JsValue,
            pins: JsValue,
            beside: Beside,
            plan: String,
        ) -> Prepared {
            let (mut replay, kept) = $crate::replay::check::<$game, _>(&source, &pins, $keep).await;
            // This comes before the story, which has an outcome only if the log is still verified.
            beside.check(&plan, &mut replay.verdict).await;
            let verdict_json = $crate::replay::json(&replay.verdict);
            let tell: fn(&mut _, _) -> Option<$story> = $tell;
            let told = move || (tell(&mut replay, kept).map(Into::into), replay.verdict.into());
            Prepared { verdict_json, told: std::cell::LazyCell::new(Box::new(told)) }
        }

        #[wasm_bindgen]
        impl Prepared {
            pub fn verdict(&self) -> String {
                self.verdict_json.clone()
            }
        }

        /// The game that the header names, or nothing.
        #[wasm_bindgen]
        pub fn game_of(source: &JsValue) -> String {
            bytes_of(source).ok().and_then(|bytes| gyoji_core::game_of(&bytes)).unwrap_or_default()
        }

        /// A replay on a page. Freeing it takes it off the page.
        #[wasm_bindgen]
        pub struct Viewer {
            cursor: Option<$cursor>,
            _mounted: leptos::mount::UnmountHandle<leptos::tachys::view::any_view::AnyViewState>,
        }

        #[wasm_bindgen]
        pub fn mount(parent: web_sys::HtmlElement, log: &Prepared, setting: &JsValue) -> Viewer {
            let setting = Setting::read(setting);
            $crate::words::speak(setting.language.clone());
            let (story, verdict) = Told::clone(&log.told);
            let made = std::rc::Rc::new(std::cell::Cell::new(None));
            let mounted = leptos::mount::mount_to(parent, {
                let made = made.clone();
                // Signals belong to the mount, and so must be made within it.
                move || {
                    let Some(story) = story else {
                        return $crate::replay::headline::refusal(&verdict);
                    };
                    let cursor = <$cursor>::new(story, verdict, setting);
                    made.set(Some(cursor));
                    $page(cursor)
                }
            });
            Viewer { cursor: made.get(), _mounted: mounted }
        }

        #[wasm_bindgen]
        impl Viewer {
            /// Takes a later copy of the log without disturbing the reader.
            /// False if the two are not of one game, and so a new mount is needed.
            pub fn update(&self, log: &Prepared) -> bool {
                let (story, verdict) = Told::clone(&log.told);
                match self.cursor.zip(story) {
                    Some((cursor, story)) if cursor.is_of(&story) => {
                        cursor.update(story, verdict);
                        true
                    }
                    _ => false,
                }
            }

            pub fn mark_live(&self, live: bool) {
                if let Some(cursor) = self.cursor {
                    cursor.mark_live(live);
                }
            }

            pub fn moment(&self) -> String {
                self.cursor.map_or("{}".into(), <$cursor>::describe)
            }

            pub fn show(&self, turn: Option<u32>, step: Option<u32>, seat: Option<u32>) {
                if let Some(cursor) = self.cursor {
                    cursor.show(turn, step, seat);
                }
            }
        }
    };
}
