//! The parts of the site that are bundles of their own, and load only when they are opened.

use gyoji_web_kit::{
    mount::{Brief, Visit},
    tr,
};
use gyoji_web_pages::Drawer;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, HtmlElement};

#[derive(Clone, Copy)]
pub enum Topic {
    Evidence,
    Luck,
}

impl Topic {
    /// Its bundle, its title, and the question that it answers.
    fn about(self) -> (&'static str, String, String) {
        match self {
            Self::Evidence => (
                "evidence",
                tr!("The evidence"),
                tr!("What each player declared, wrote and did, side by side."),
            ),
            Self::Luck => (
                "luck",
                tr!("How much was luck"),
                tr!("The odds of each battle, the chance to win turn by turn, and what if."),
            ),
        }
    }
}

/// A button that opens a panel further down the page, and goes to it.
#[component]
pub fn Shortcut(topic: Topic) -> impl IntoView {
    let (name, title, _) = topic.about();
    let go = move || {
        let details = document().query_selector(&format!(".topic.{name}")).ok()??;
        details.set_attribute("open", "").ok()?;
        details.first_element_child()?.unchecked_into::<HtmlElement>().focus().ok()?;
        details.scroll_into_view();
        Some(())
    };
    view! { <button class="link" on:click=move |_| { go(); }>{title}</button> }
}

#[component]
pub fn TopicPanel(topic: Topic, brief: Brief, on_visit: Callback<Visit>) -> impl IntoView {
    let (name, title, guide) = topic.about();
    // Once loaded it stays, so that folding it loses none of its work.
    let is_loaded = RwSignal::new(false);
    let load = move |_| is_loaded.maybe_update(|is_loaded| !std::mem::replace(is_loaded, true));
    // When a game ends this is drawn again within the same element, which stays open and fires no `toggle`.
    let room = NodeRef::<Div>::new();
    room.on_load(move |room| {
        if room.parent_element().is_some_and(|drawer| drawer.has_attribute("open")) {
            is_loaded.set(true);
        }
    });
    let visit = move |event: CustomEvent| {
        if let Ok(visit) = serde_wasm_bindgen::from_value(event.detail()) {
            on_visit.run(visit);
        }
    };
    let brief = serde_json::to_string(&brief).expect("a brief serialises");
    let panel =
        move || is_loaded.get().then(|| view! { <gyoji-panel name=name brief=brief.clone() /> });
    view! { <Drawer class=name title guide on:toggle=load><div class="panel-room" node_ref=room on:visit=visit>{panel}</div></Drawer> }
}
