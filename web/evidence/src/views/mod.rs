//! The panel, and the figure that `<gyoji-figure kind="evidence">` shows alone.

mod attacks;
mod case;
mod cohesion;
mod highlights;
mod inquiry;
mod matrices;
mod matrix;
mod meeting;
mod message;
mod method;
mod overview;
mod patterns;
mod picker;
mod scope;
mod scores;
mod sequels;
mod table;
mod totals;

use gyoji_web_kit::mount::Brief;
use leptos::prelude::*;

use self::{
    case::Case,
    cohesion::Cohesion,
    highlights::Highlights,
    inquiry::Inquiry,
    matrices::Matrices,
    method::Method,
    overview::Overview,
    patterns::Patterns,
    scope::{NothingCounts, Scope},
    sequels::Sequels,
};

gyoji_web_kit::export_panel!(|brief| view! { <Evidence brief /> }.into_any());

#[component]
fn Evidence(brief: Brief) -> impl IntoView {
    let is_figure = brief.figure.is_some();
    let findings = move |case: Case| match case.outline().games.len() {
        0 => view! { <NothingCounts case /> }.into_any(),
        _ if is_figure => view! { <Overview case><Scope case /></Overview> }.into_any(),
        _ => view! { <Findings case /> }.into_any(),
    };
    view! { <div class="evidence"><Inquiry brief findings /></div> }
}

#[component]
fn Findings(case: Case) -> impl IntoView {
    view! {
        <Overview case><Scope case /></Overview>
        <Sequels case />
        <Matrices case />
        <Patterns case />
        <Highlights case />
        <Cohesion case />
        <Method case />
    }
}
