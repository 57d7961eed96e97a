//! Choosing one of a list.

use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::case::Case;

#[component]
pub fn Picker(
    #[prop(into)] title: String,
    options: Vec<(usize, String)>,
    #[prop(into)] chosen: Signal<usize>,
    choose: impl Fn(usize) + 'static,
) -> impl IntoView {
    let option = |(value, words): (usize, String)| {
        view! { <option value=value.to_string() prop:selected=move || chosen.get() == value>{words}</option> }
    };
    let change = move |event| event_target_value(&event).parse().map(&choose).unwrap_or_default();
    view! {
        <label class="picker">
            <span>{title}</span>
            <select on:change=change>{options.into_iter().map(option).collect_view()}</select>
        </label>
    }
}

/// Shows one of some games, at first the latest. In a season the reader may pick another.
#[component]
pub fn OneGame(
    case: Case,
    games: Vec<usize>,
    show: impl Fn(usize) -> AnyView + Send + 'static,
) -> impl IntoView {
    let chosen = RwSignal::new(*games.last()?);
    let picker = case.is_season().then(|| {
        let options = games.into_iter().map(|game| (game, case.title(game))).collect();
        view! { <Picker title=tr!("Game") options chosen choose=move |game| chosen.set(game) /> }
    });
    Some(view! { {picker} {move || show(chosen.get())} })
}
