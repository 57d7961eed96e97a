//! What the author of the page added: captions and a choice of turns. Neither is in the log.

use leptos::prelude::*;

use super::host::Host;
use crate::tr;

#[component]
pub fn Captions(turn: usize) -> impl IntoView {
    let element = Host::get().setting().element;
    let mut slots = vec!["caption".to_owned(), format!("turn-{turn}")];
    slots.retain(|name| {
        matches!(element.query_selector(&format!(":scope>[slot={name}]")), Ok(Some(_)))
    });
    (!slots.is_empty()).then(|| {
        view! {
            <div class="author">
                <p class="note">{tr!("The author's caption. It is not in the log, and nothing checks it.")}</p>
                {slots.into_iter().map(|name| leptos::html::slot().name(name)).collect_view()}
            </div>
        }
    })
}

/// `turns` are the first and last that can be reached.
#[component]
pub fn Excerpt(turns: (usize, usize), show_all: impl Fn() + 'static) -> impl IntoView {
    let words = match turns {
        (first, last) if first == last => {
            tr!("The author chose turn {0}. The verdict is on the whole log.", first)
        }
        (first, last) => {
            tr!("The author chose turns {0} to {1}. The verdict is on the whole log.", first, last)
        }
    };
    view! {
        <p class="note excerpt">
            {words + " "}
            <button type="button" class="link" on:click=move |_| show_all()>{tr!("Show all turns")}</button>
        </p>
    }
}
