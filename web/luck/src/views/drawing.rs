//! Shapes that stretch to fill their box, under labels that keep their size at any width.

use leptos::prelude::*;

use crate::plot::{Place, SIDE};

/// Its children are the shapes.
#[component]
pub fn Drawing(
    #[prop(into)] about: TextProp,
    labels: impl IntoView + 'static,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="drawing" role="img" aria-label=move || about.get().into_owned()>
            <svg viewBox=format!("0 0 {0} {0}", SIDE as i32) preserveAspectRatio="none">{children()}</svg>
            {labels}
        </div>
    }
}

#[component]
pub fn Pin(#[prop(optional)] class: &'static str, at: Place, children: Children) -> impl IntoView {
    // Whole numbers keep the code that formats floats out of the bundle.
    let length = |share: f64| format!("{}e-1%", (share * SIDE).round() as i32);
    view! { <span class=format!("pin {class}") style:left=length(at.0) style:bottom=length(at.1)>{children()}</span> }
}
