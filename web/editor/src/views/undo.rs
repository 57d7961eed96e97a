//! Taking back changes to the sheet, whether the editor made them or the page around it.

use gyoji_landwars::Sheet;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::desk::{Desk, News};

#[component]
pub fn Undo(desk: Desk) -> impl IntoView {
    // Each form that the sheet has had, ending with the present one.
    let history = RwSignal::new(vec![desk.sheet.get_untracked()]);
    Effect::new(move || {
        let sheet: Sheet = desk.sheet.get();
        if history.read_untracked().last() != Some(&sheet) {
            history.write().push(sheet);
        }
    });
    let undo = move |_| {
        let [.., earlier, _] = &history.get_untracked()[..] else { return };
        history.write().pop();
        desk.sheet.set(earlier.clone());
        desk.take_up_first_tool();
        desk.news.set(News::Done(tr!("The last change to the orders is undone.")));
    };
    // A button that was truly disabled would lose the focus at the last step back.
    let is_spent = move || (history.read().len() < 2).to_string();
    view! { <button type="button" class="undo" aria-disabled=is_spent on:click=undo>{tr!("Undo")}</button> }
}
