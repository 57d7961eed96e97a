//! Other forms of the moment: a picture, or the code that embeds it.

use leptos::prelude::*;

use super::host::Host;
use crate::tr;

/// The children are the game's own buttons. `web/js/share.js` does the work.
#[component]
pub fn Tools(#[prop(optional)] children: Option<Children>) -> impl IntoView {
    let host = Host::get();
    let share = |form: &'static str, words: String| {
        view! { <button type="button" class=form on:click=move |_| host.share(form)>{words}</button> }
    };
    view! {
        <div class="tools">
            {children.map(|children| children())}
            {share("embed", tr!("Copy embed code"))}
            {share("svg", tr!("Save as SVG"))}
            {share("png", tr!("Save as PNG"))}
        </div>
        <div class="shared" />
    }
}
