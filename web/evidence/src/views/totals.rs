//! The three channels' scores, side by side.

use leptos::prelude::*;

use super::scores::Strand;

pub struct Total {
    pub figure: String,
    pub meaning: Option<String>,
    /// Its interval and its sample.
    pub support: Option<String>,
}

#[component]
pub fn Totals(totals: [Total; 3]) -> impl IntoView {
    let total = |(strand, Total { figure, meaning, support }): (Strand, Total)| {
        view! {
            <div class=strand.class()>
                <span class="tag">{strand.title()}</span>
                <span class="figure">{figure}</span>
                {meaning.map(|meaning| view! { <p class="meaning">{meaning}</p> })}
                {support.map(|support| view! { <p class="note">{support}</p> })}
            </div>
        }
    };
    view! { <div class="totals">{Strand::ALL.into_iter().zip(totals).map(total).collect_view()}</div> }
}
