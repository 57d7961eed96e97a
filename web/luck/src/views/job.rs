//! Playouts as the page sees them: asked for, under way, and done. `web/js/worker-pool.js` runs them.

use gyoji_luck::Change;
use gyoji_web_inputs::Beside;
use gyoji_web_kit::tr;
use js_sys::{Function, Promise};
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

/// From each position.
pub const PLAYOUTS: u32 = 2000;

#[wasm_bindgen(raw_module = "./worker-pool.js")]
extern "C" {
    /// Gives the log's bytes, or why there are none.
    #[wasm_bindgen(js_name = fetchLog)]
    pub fn fetch_log(src: &str) -> Promise;
    pub fn beside() -> Beside;

    #[wasm_bindgen(js_name = WorkerPool)]
    type Workers;
    #[wasm_bindgen(constructor, js_class = WorkerPool)]
    fn new(module: JsValue, log: &JsValue) -> Workers;
    #[wasm_bindgen(method, js_class = WorkerPool)]
    fn ask(this: &Workers, change: JsValue, playouts: u32, hear: JsValue) -> Function;
    #[wasm_bindgen(method, js_class = WorkerPool)]
    fn dismiss(this: &Workers);
}

/// The workers, which last as long as the view that made them.
#[derive(Clone, Copy)]
pub struct WorkerPool(StoredValue<Workers, LocalStorage>);

impl WorkerPool {
    pub fn new(log: &JsValue) -> Self {
        let workers = StoredValue::new_local(Workers::new(wasm_bindgen::module(), log));
        on_cleanup(move || workers.try_with_value(Workers::dismiss).unwrap_or_default());
        Self(workers)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Idle,
    Running,
    Stopped,
    Failed,
}

/// One question at a time. A new one supersedes the last.
pub struct Job<T> {
    /// The answer to the latest question, once it is whole.
    pub tally: RwSignal<Option<T>>,
    run: Run,
}

impl<T> Copy for Job<T> {}
impl<T> Clone for Job<T> {
    fn clone(&self) -> Self {
        *self
    }
}

#[derive(Clone, Copy)]
struct Run {
    pool: WorkerPool,
    stage: RwSignal<Stage>,
    done: RwSignal<u32>,
    change: StoredValue<Option<Change>>,
    cancel: StoredValue<Option<Function>, LocalStorage>,
}

impl Run {
    fn cancel(self) {
        if let Some(cancel) = self.cancel.try_get_value().flatten() {
            cancel.call0(&JsValue::NULL).ok();
        }
    }
}

impl<T: DeserializeOwned + Send + Sync + 'static> Job<T> {
    pub fn new(pool: WorkerPool) -> Self {
        let run = Run {
            pool,
            stage: RwSignal::new(Stage::Idle),
            done: RwSignal::new(0),
            change: StoredValue::new(None),
            cancel: StoredValue::new_local(None),
        };
        on_cleanup(move || run.cancel());
        Self { tally: RwSignal::new(None), run }
    }

    pub fn clear(self) {
        self.run.cancel();
        self.run.stage.set(Stage::Idle);
        self.run.done.set(0);
        self.tally.set(None);
    }

    /// Plays out a changed sheet, or else the whole game.
    pub fn start(self, change: Option<Change>) {
        let Self { tally, run } = self;
        self.clear();
        let hear = Closure::<dyn Fn(_, _)>::new(move |done: Option<u32>, total: JsValue| {
            match (done, from_value::<Option<T>>(total)) {
                (Some(done), Ok(None)) => run.done.set(done),
                (Some(_), Ok(total)) => {
                    tally.set(total);
                    run.stage.set(Stage::Idle);
                }
                _ => run.stage.set(Stage::Failed),
            }
        });
        let question = to_value(&change).expect("a change serialises");
        let cancel = run.pool.0.read_value().ask(question, PLAYOUTS, hear.into_js_value());
        run.cancel.set_value(Some(cancel));
        run.change.set_value(change);
        run.stage.set(Stage::Running);
    }

    fn toggle(self) {
        if self.run.stage.get_untracked() == Stage::Running {
            self.run.cancel();
            self.run.stage.set(Stage::Stopped);
        } else {
            self.start(self.run.change.get_value());
        }
    }
}

/// How far the playouts have come, with one button that stops them or starts them again.
#[component]
pub fn Progress<T: DeserializeOwned + Send + Sync + 'static>(job: Job<T>) -> impl IntoView {
    let Run { stage, done, .. } = job.run;
    let state = move || match stage.get() {
        Stage::Idle => String::new(),
        Stage::Running => tr!("Playing the game out…"),
        Stage::Stopped => tr!("The playouts were stopped."),
        Stage::Failed => tr!("The playouts could not run in this browser."),
    };
    let action =
        move || if stage.get() == Stage::Running { tr!("Stop") } else { tr!("Start again") };
    view! {
        <div class="progress" hidden=move || stage.get() == Stage::Idle>
            <p role="status">{state}</p>
            <progress max=PLAYOUTS.to_string() value=move || done.get().to_string() aria-label=tr!("Playouts") />
            <button type="button" class="plain" on:click=move |_| job.toggle()>{action}</button>
        </div>
    }
}
