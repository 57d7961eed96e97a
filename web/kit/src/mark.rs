//! The sign beside a claim.

use gyoji_core::Standing;
use leptos::prelude::*;

/// It only repeats what the text beside it must say.
#[component]
pub fn Mark(standing: Standing) -> impl IntoView {
    let (class, sign) = match standing {
        Standing::Holds => ("mark holds", "M4.5 8.3 7 10.8l4.5-5.3"),
        Standing::Fails => ("mark fails", "m5.3 5.3 5.4 5.4m0-5.4-5.4 5.4"),
        Standing::NotChecked => ("mark open", ""),
        Standing::NotApplicable => ("mark open", "M5 8h6"),
    };
    view! {
        <svg class=class viewBox="0 0 16 16" aria-hidden="true">
            <path class="disc" d="M1 8a7 7 0 1 0 14 0A7 7 0 1 0 1 8" />
            <path class="sign" d=sign />
        </svg>
    }
}
