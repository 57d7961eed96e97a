//! A long list, of which only the start shows until the reader asks for the rest. It needs no script.

use gyoji_summary::page::Few;
use gyoji_web_kit::tr;
use leptos::prelude::*;

/// The class of the item at a place in a list that shows so many.
pub fn extra(place: usize, shown: usize) -> Option<&'static str> {
    (place >= shown).then_some("extra")
}

/// `more` offers the children that are [`extra`], if there are any.
#[component]
pub fn Folded(more: Option<String>, children: Children) -> impl IntoView {
    view! {
        <div class="folded">
            {children()}
            {more.map(|more| view! { <label class="fold unpictured"><input type="checkbox" />{more}</label> })}
        </div>
    }
}

/// Shows `shown` of the items, and says how many more there are than the page holds.
pub fn list<T, View: IntoView + 'static>(
    few: Few<T>,
    shown: usize,
    draw: impl Fn(T) -> View,
) -> Option<AnyView> {
    let (kept, beyond) = (few.first.len(), few.total.saturating_sub(few.first.len()));
    let item = |(place, item)| view! { <li class=extra(place, shown)>{draw(item).into_any()}</li> };
    let items = few.first.into_iter().enumerate().map(item).collect_view();
    let rest = (beyond > 0).then(|| {
        view! { <li class=extra(kept, shown)>{tr!("And {0} more, which are not listed here.", beyond)}</li> }
    });
    let more = (kept > shown).then(|| tr!("Show {0} more", kept - shown));
    (kept > 0).then(|| view! { <Folded more><ul>{items}{rest}</ul></Folded> }.into_any())
}
