//! A chart that a reader can embed, or save as a picture.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::tr;

/// What a figure is made from. Its embed code names the same, and its picture says so.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FigureSource {
    /// The address of a `games.json`, or of one log.
    pub src: String,
    /// The digest of the one plan that all its games belong to, if there is one.
    pub plan: Option<String>,
    /// The digest of its log, if it is made from one finished log.
    pub digest: Option<String>,
    /// The digest of a beacon and witnesses, if the reader pinned those.
    pub trust: Option<String>,
}

/// `kind` is that of `<gyoji-figure>`. `source` is `None` until this browser has checked the games
/// behind the figure, and nothing can be saved or embedded until then.
///
/// `web/js/lib/figure-tools.js` hears the buttons. The picture has all that is laid out within the
/// figure but for `.tools`, `.unpictured` and what a style sheet adds, such as `::before`.
#[component]
pub fn Figure(
    kind: &'static str,
    source: Option<FigureSource>,
    children: Children,
) -> impl IntoView {
    let tools = source.map(|FigureSource { src, plan, digest, trust }| {
        view! {
            <div class="tools" data-kind=kind data-src=src data-plan=plan data-digest=digest data-trust=trust>
                <button type="button" data-share="embed">{tr!("Copy embed code")}</button>
                <button type="button" data-share="svg">{tr!("Save as SVG")}</button>
                <button type="button" data-share="png">{tr!("Save as PNG")}</button>
            </div>
            <div class="shared unpictured" />
        }
    });
    view! { <figure class="chart">{children()}{tools}</figure> }
}
