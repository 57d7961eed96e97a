//! What the author of the page added: captions and a choice of turns. Neither is in the log.

use leptos::prelude::*;
use web_sys::Element;

use crate::{
    parts::{Button, div, note, paragraph, text},
    tag::Tag,
    tr,
};

pub fn captions(host: &Element, turn: usize) -> AnyView {
    let mut slots = Vec::new();
    for name in ["caption".into(), format!("turn-{turn}")] {
        if let Ok(Some(_)) = host.query_selector(&format!(":scope>[slot={name}]")) {
            slots.push(Tag::html("slot").with("name", &name).into_any());
        }
    }
    if slots.is_empty() {
        return text("");
    }
    slots
        .insert(0, note(tr!("The author's caption. It is not in the log, and nothing checks it.")));
    div("author", slots)
}

/// `turns` are the first and last that can be reached, if they are not all.
pub fn excerpt(turns: Option<(usize, usize)>, show_all: impl Fn() + 'static) -> AnyView {
    let Some((first, last)) = turns else { return text("") };
    let words = match first == last {
        true => tr!("The author chose turn {0}. The verdict is on the whole log.", first),
        false => {
            tr!("The author chose turns {0} to {1}. The verdict is on the whole log.", first, last)
        }
    };
    let all = tr!("Show all turns");
    let button = Button::new("link", &*all).draw(text(all), show_all);
    paragraph("note excerpt", vec![text(words + " "), button])
}
