//! The script itself: its options, the rules that it tells its players, and its source.

use gyoji_web_kit::{Fold, Quoted, inert_passage, replay::testimony::Verbatim, tr};
use js_sys::Array;
use leptos::prelude::*;
use web_sys::{Blob, Url};

use super::reader::Reader;

/// A header may have any number of options.
const OPTIONS_SHOWN_MAX: usize = 40;

#[component]
pub fn ScriptFolds() -> impl IntoView {
    let story = Reader::get().story.get_untracked();
    let option = |(name, value): &(String, String)| {
        view! { <li><Quoted words=name />" "<strong><Quoted words=value /></strong></li> }
    };
    let (all, rules) = (&story.outline.options, story.outline.rules.clone());
    let unshown = all.len().checked_sub(OPTIONS_SHOWN_MAX).filter(|&more| more > 0);
    let options = (!all.is_empty()).then(|| {
        view! {
            <ul class="options" aria-label=tr!("Options")>
                <li aria-hidden="true">{tr!("Options:")}</li>
                {all.iter().take(OPTIONS_SHOWN_MAX).map(option).collect_view()}
                {unshown.map(|more| view! { <li>{tr!("and {0} more", more)}</li> })}
            </ul>
        }
    });
    // A source may take a megabyte, so it is laid out only when it is asked for.
    let is_asked = RwSignal::new(false);
    view! {
        <div class="folds">
            <Fold title=tr!("Read the script") on:toggle=move |_| is_asked.set(true)>
                <Show when=move || is_asked.get()><Source /></Show>
            </Fold>
            <Fold title=tr!("The rules, as the script tells them")>
                <Verbatim name=tr!("The rules, as the script tells them") words=rules />
            </Fold>
            {options}
        </div>
    }
}

#[component]
fn Source() -> impl IntoView {
    let story = Reader::get().story.get_untracked();
    let (source, hash) = (&story.outline.source, story.outline.hash);
    let numbers = String::from_iter((1..=source.lines().count()).map(|line| format!("{line}\n")));
    let blob = Blob::new_with_str_sequence(&Array::of1(&source.into()));
    let address = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).unwrap_or_default();
    let href = address.clone();
    on_cleanup(move || _ = Url::revoke_object_url(&address));
    view! {
        <p class="note">
            {tr!("This is the code that the log carries, and that your browser ran in a sandbox. Nothing checks that it is fair.")}
            " "<a class="link" href=href download=format!("script-{hash:.8}.js")>{tr!("Save the script")}</a>
        </p>
        <p class="hash"><span class="topic">"SHA-256"</span>" "<span class="digits">{hash.to_string()}</span></p>
        <pre class="listing" tabindex="0" role="group" aria-label=tr!("The script's source")>
            <span class="numbers" aria-hidden="true">{numbers}</span>
            <code>{inert_passage(source)}</code>
        </pre>
    }
}
