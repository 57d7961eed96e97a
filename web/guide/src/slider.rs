//! A number that the reader chooses.

use std::ops::RangeInclusive;

use leptos::prelude::*;

#[component]
pub fn Slider(title: String, range: RangeInclusive<u32>, value: RwSignal<u32>) -> impl IntoView {
    let (least, most) = range.into_inner();
    let set = move |event| value.set(event_target_value(&event).parse().unwrap_or(least));
    view! {
        <label class="slider">
            <span>{title}</span>
            <input type="range" min=least max=most prop:value=move || value.get().to_string() on:input=set />
            <b aria-hidden="true">{move || value.get().to_string()}</b>
        </label>
    }
}
