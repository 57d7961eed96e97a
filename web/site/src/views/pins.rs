//! The form in which a reader types pins.

use gyoji_core::Pins;
use gyoji_web_kit::tr;
use gyoji_web_pages::{Part, pin_values, pins_from};
use leptos::{ev::SubmitEvent, prelude::*};

use super::{history, site::Site};

/// It has a field for each of `names`. `pins` are the reader's own, and never the site's.
#[component]
pub fn PinForm(names: &'static [&'static str], pins: Pins, guide: String) -> impl IntoView {
    let site = Site::get();
    let given = pin_values(&pins).filter(|(name, _)| names.contains(name));
    let typed =
        Vec::from_iter(given.map(|(name, pin)| (name, RwSignal::new(pin.unwrap_or_default()))));
    let fields = typed.iter().map(|&(name, pin)| view! { <Field name pin /> }).collect_view();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let pin = |name: &str| {
            let (_, pin) = typed.iter().find(|(own, _)| *own == name)?;
            Some(pin.get_untracked().trim().to_owned()).filter(|pin| !pin.is_empty())
        };
        history::pin(site, pins_from(pin));
    };
    view! {
        <Part title=tr!("Pin what you were told") guide>
            <form class="pins" on:submit=submit>
                {fields}
                <button class="button">{tr!("Check again")}</button>
            </form>
        </Part>
    }
}

#[component]
fn Field(name: &'static str, pin: RwSignal<String>) -> impl IntoView {
    let hex = tr!("64 hex digits");
    let (title, hint) = match name {
        "digest" => (tr!("Digest"), hex),
        "signer" => (tr!("Signer"), hex),
        "header" => (tr!("Header"), hex),
        "plan" => (tr!("Plan"), hex),
        "trust" => (tr!("Trust"), tr!("for another beacon or witnesses")),
        _ => (tr!("Keys"), tr!("NAME=HEX,NAME=HEX")),
    };
    let id = format!("pin-{name}");
    view! {
        <label for=id.clone()>{title}</label>
        <input id=id spellcheck="false" autocomplete="off" placeholder=hint bind:value=pin />
    }
}
