//! The list of orders, and their faults.

use gyoji_web_kit::tr;
use leptos::{html::H3, prelude::*};

use super::{
    desk::Desk,
    shield::{Cover, Shield},
    undo::Undo,
    wording::{explain, percent, title},
};
use crate::draft::{self, Order};

#[component]
pub fn Orders(desk: Desk) -> impl IntoView {
    let (top, shield) = (NodeRef::<H3>::new(), Shield::default());
    let given = Memo::new(move |_| {
        Vec::from_iter(draft::orders(&desk.sheet.read()).into_iter().map(|(order, _)| order))
    });
    let remark = move || match &given.get()[..] {
        [] => Some(tr!("None yet. Give them on the board.")),
        given if given.iter().any(|order| matches!(order, Order::Attack(..))) => Some(tr!(
            "These odds count the defenders now in sight. Their seat may reinforce them first."
        )),
        _ => None,
    };
    let faults = Memo::new(move |_| desk.position.read_value().faults(&desk.sheet.read()));
    let faults =
        move || faults.get().iter().map(|fault| view! { <li>{explain(fault)}</li> }).collect_view();
    let row = move |order| view! { <OrderRow desk order top shield /> };
    view! {
        <div class="orders">
            <div class="orders-top"><h3 tabindex="-1" node_ref=top>{tr!("Orders")}</h3><Undo desk /></div>
            <ul><For each=move || given.get() key=|&order| title(order) children=row /></ul>
            <p class="note">{remark}</p>
            <Cover shield />
            <div role="alert"><ul class="faults">{faults}</ul></div>
        </div>
    }
}

/// `top` takes the focus when the row goes.
#[component]
fn OrderRow(desk: Desk, order: Order, top: NodeRef<H3>, shield: Shield) -> impl IntoView {
    let troops = move || order.troops(&desk.sheet.read());
    let remove = move || {
        top.get_untracked().map(|heading| heading.focus());
        desk.write(order, 0);
        // The next row is about to move up under the pointer.
        shield.raise();
    };
    let fewer = move || if untrack(troops) > 1 { desk.adjust(order, -1) } else { remove() };
    let odds = move || {
        let Order::Attack(_, target) = order else { return None };
        let odds = desk.position.read_value().odds(target, troops()).unwrap_or_default();
        Some(tr!("{0} to win: {1} of 36 rolls", percent(odds), odds))
    };
    let name = title(order);
    view! {
        <li class="order">
            <div class="order-name"><span>{name.clone()}</span><span class="odds">{odds}</span></div>
            <Step sign="−" purpose=tr!("One troop fewer: {0}", name) act=fewer />
            <span class="amount">{move || troops().to_string()}</span>
            <Step sign="+" purpose=tr!("One troop more: {0}", name) act=move || desk.adjust(order, 1) />
            <Step sign="×" purpose=tr!("Remove: {0}", name) act=remove />
        </li>
    }
}

#[component]
fn Step(sign: &'static str, purpose: String, act: impl Fn() + 'static) -> impl IntoView {
    let title = purpose.clone();
    view! { <button type="button" title=title aria-label=purpose on:click=move |_| act()>{sign}</button> }
}
