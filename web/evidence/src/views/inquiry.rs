//! Waits for the worker, and shows how far it has come. `web/js/inquiry.js` is the other half.

use gyoji_web_kit::{mount::Brief, tr};
use js_sys::{Array, Function};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::case::Case;
use crate::dossier::Outline;

#[wasm_bindgen(raw_module = "./inquiry.js")]
extern "C" {
    fn inquire(module: JsValue, brief: JsValue, hear: JsValue) -> Function;

    #[derive(Clone)]
    type Dossier;
    #[wasm_bindgen(method, getter)]
    fn outline(this: &Dossier) -> String;
    #[wasm_bindgen(method, getter)]
    fn days(this: &Dossier) -> Array;
}

#[derive(Clone)]
enum Stage {
    Reading,
    Done(Dossier),
    Failed,
}

/// Draws `findings` once the logs have been verified.
#[component]
pub fn Inquiry(brief: Brief, findings: impl Fn(Case) -> AnyView + Send + 'static) -> impl IntoView {
    let (logs, brief) = (brief.logs.len(), StoredValue::new(brief));
    let (stage, read) = (RwSignal::new_local(Stage::Reading), RwSignal::new(0));
    let cancel = StoredValue::new_local(None::<Function>);
    let start = Callback::new(move |()| {
        stage.set(Stage::Reading);
        read.set(0);
        let hear = Closure::<dyn Fn(_)>::new(move |news: JsValue| match news.as_f64() {
            Some(count) => read.set(count as usize),
            None if news.is_undefined() => stage.set(Stage::Failed),
            None => stage.set(Stage::Done(news.unchecked_into())),
        });
        let brief = serde_wasm_bindgen::to_value(&*brief.read_value()).expect("a brief serialises");
        cancel.set_value(Some(inquire(wasm_bindgen::module(), brief, hear.into_js_value())));
    });
    start.run(());
    on_cleanup(move || drop(cancel.try_get_value().flatten().map(|it| it.call0(&JsValue::NULL))));

    move || match stage.get() {
        Stage::Reading => view! { <Progress read logs /> }.into_any(),
        Stage::Failed => {
            let words = tr!("The evidence could not be worked out in this browser.");
            view! { <Failure words start /> }.into_any()
        }
        Stage::Done(dossier) => {
            let outline: Outline =
                serde_json::from_str(&dossier.outline()).expect("the worker wrote it");
            let failure = (outline.unfetched > 0).then(|| {
                view! { <Failure words=tr!("{0 log} could not be fetched.", outline.unfetched) start /> }
            });
            (failure, findings(Case::new(outline, dossier.days(), brief))).into_any()
        }
    }
}

#[component]
fn Progress(read: RwSignal<usize>, logs: usize) -> impl IntoView {
    view! {
        <label class="progress">
            {move || tr!("Verifying the logs: {0} of {1}…", read.get(), logs)}
            <progress max=logs.to_string() value=move || read.get().to_string() />
        </label>
    }
}

#[component]
fn Failure(words: String, start: Callback<()>) -> impl IntoView {
    view! {
        <p class="failure">
            <span class="statement fails" role="status">{words}</span>
            <button type="button" class="plain" on:click=move |_| start.run(())>{tr!("Try again")}</button>
        </p>
    }
}
